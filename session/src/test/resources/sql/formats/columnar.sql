SET hive.metastore.disallow.incompatible.col.type.changes=false;

CREATE TABLE o (id int, price decimal(6,2), ratio double, big bigint, tags array<string>) STORED AS ORC;
INSERT INTO o SELECT 1, 2.50, 3e10, 300, array('a', NULL) UNION ALL SELECT 2, 7.00, -1.9, 5, array('b');
CREATE TABLE p STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='LZO') AS SELECT * FROM o;
-- differs: Hive fails at this
SELECT * FROM p WHERE id = 1;
--> 1|2.50|3.0E10|300|["a",null]

-- An integer's range is compared with a decimal that no integer type holds.
SELECT id FROM o WHERE id < 99999999999999999999999999999999999999BD AND big > 5;
--> 1
SELECT id FROM p WHERE id = 99999999999999999999999999999999999999BD;

-- Hive's readers convert otherwise than CAST does.
ALTER TABLE o REPLACE COLUMNS (id string, price string, ratio int, big tinyint, tags array<string>);
SELECT id, price, ratio, big FROM o;
--> 1|2.5|NULL|NULL
--> 2|7|-1|5
SELECT id FROM o WHERE big IS NULL;
--> 1
ALTER TABLE p CHANGE price price int;
ALTER TABLE p CHANGE id id double;
SELECT id, price FROM p;
--> 1.0|NULL
--> 2.0|7

-- A renamed column keeps its values. Without the history, Parquet finds it only by position.
ALTER TABLE o CHANGE tags labels array<string>;
ALTER TABLE p CHANGE tags labels array<string>;
SELECT o.labels[0], p.labels[0] FROM o JOIN p ON o.id = '2' AND p.id = 2;
--> b|b
ALTER TABLE p UNSET TBLPROPERTIES ('skep.column.history');
SELECT labels[0] FROM p WHERE id = 2;
--> NULL
SET parquet.column.index.access=true;
SELECT labels[0] FROM p WHERE id = 2;
--> b

CREATE TABLE times_orc (t timestamp, d date) STORED AS ORC;
INSERT INTO times_orc VALUES ('2021-03-14 02:30:00.000000001', '1582-10-10'), ('0900-01-01 00:00:00', '0001-01-01');
SET TIME ZONE 'America/New_York';
CREATE TABLE times_parquet STORED AS PARQUET AS SELECT * FROM times_orc;
SET TIME ZONE 'Asia/Shanghai';
SELECT * FROM times_parquet;
--> 2021-03-14 02:30:00.000000001|1582-10-10
--> 0900-01-01 00:00:00|0001-01-01

SET hive.parquet.write.int64.timestamp=true;
SET hive.parquet.timestamp.time.unit=millis;
CREATE TABLE millis STORED AS PARQUET AS SELECT t FROM times_orc;
SELECT * FROM millis WHERE t > '2000-01-01';
--> 2021-03-14 02:30:00
SET hive.parquet.timestamp.time.unit=nanos;
INSERT INTO millis SELECT t FROM times_orc;
-- error: outside the years 1677 to 2262

CREATE TABLE u (c uniontype<int,string>) STORED AS PARQUET;
-- error: PARQUET files cannot hold the type uniontype<int,string>
