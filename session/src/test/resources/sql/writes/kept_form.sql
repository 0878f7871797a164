-- New files keep what other programs rely on in the old ones.
-- modes: default, parallel

-- Each partition keeps its own header.
-- file: orders/d=1/f
--| Export of May
--| Order ID,Amount
--| 1,10
--| 2,20
-- file: orders/d=2/f
--| Export of June
--| Order ID,Total
--| 3,30
CREATE EXTERNAL TABLE orders (id int, amt int) PARTITIONED BY (d int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/orders' TBLPROPERTIES ('skip.header.line.count'='2');
ALTER TABLE orders ADD PARTITION (d=1) PARTITION (d=2);
UPDATE orders SET amt = 0 WHERE id > 1;
DELETE FROM orders WHERE id = 1;
CREATE EXTERNAL TABLE order_lines (line string) PARTITIONED BY (d int) STORED AS TEXTFILE LOCATION '${dir}/orders';
ALTER TABLE order_lines ADD PARTITION (d=1) PARTITION (d=2);
SELECT * FROM order_lines ORDER BY d, BLOCK__OFFSET__INSIDE__FILE;
--> Export of May|1
--> Order ID,Amount|1
--> 2,0|1
--> Export of June|2
--> Order ID,Total|2
--> 3,0|2
-- A header of the columns' names gives way to one that says more.
INSERT INTO orders VALUES (4, 40, 2);
UPDATE orders SET amt = 1 WHERE d = 2;
SELECT DISTINCT line FROM order_lines WHERE d = 2 ORDER BY line;
--> 3,1
--> 4,1
--> Export of June
--> Order ID,Total

-- The advice to give data up reaches only the partition of the file.
-- file: keys/d=1/f
--| {"id":1,"e":"one"}
--| {"id":2,"e":"two"}
-- file: keys/d=2/f
--| {"id":3,"e":"three"}
CREATE EXTERNAL TABLE keyed (id int) PARTITIONED BY (d int) STORED AS JSONFILE LOCATION '${dir}/keys';
ALTER TABLE keyed ADD PARTITION (d=1) PARTITION (d=2);
DELETE FROM keyed WHERE id = 1;
-- error: any file of this partition, first run INSERT OVERWRITE TABLE default.keyed SELECT * FROM default.keyed WHERE `d` = CAST('1' AS int).
INSERT OVERWRITE TABLE default.keyed SELECT * FROM default.keyed WHERE `d` = CAST('1' AS int);
DELETE FROM keyed WHERE id = 1;
ALTER TABLE keyed ADD COLUMNS (e string) CASCADE;
SELECT * FROM keyed ORDER BY id;
--> 2|NULL|1
--> 3|three|2

-- Wall-clock timestamps stay so. Only INT64 can be read as a bigint, which shows the stored count.
SET TIME ZONE 'Asia/Shanghai';
CREATE EXTERNAL TABLE micros (id int, t timestamp) STORED AS PARQUET LOCATION '${dir}/times' TBLPROPERTIES ('hive.parquet.write.int64.timestamp'='true');
INSERT INTO micros VALUES (1, '1970-01-01 00:00:01.000001'), (2, '1970-01-01 00:00:02');
CREATE EXTERNAL TABLE times (id int, t timestamp) STORED AS PARQUET LOCATION '${dir}/times';
CREATE EXTERNAL TABLE counts (id int, t bigint) STORED AS PARQUET LOCATION '${dir}/times';
UPDATE times SET id = 3 WHERE id = 2;
INSERT INTO times VALUES (4, '1970-01-01 00:00:04');
ALTER TABLE times CONCATENATE;
SELECT * FROM counts ORDER BY id;
--> 1|1000001
--> 3|2000000
--> 4|4000000
UPDATE times SET t = '1970-01-01 00:00:04.000000001' WHERE id = 4;
-- error: more digits than the table's files keep
SET hive.parquet.timestamp.time.unit=nanos;
UPDATE times SET t = '1970-01-01 00:00:04.000000001' WHERE id = 4;
RESET hive.parquet.timestamp.time.unit;
DELETE FROM times WHERE id = 3;
SELECT * FROM counts ORDER BY id;
--> 1|1000001000
--> 4|4000000001

-- With both forms among the files, the user has to choose.
SET hive.parquet.write.int64.timestamp=false;
INSERT INTO times VALUES (5, '1970-01-01 00:00:05');
RESET hive.parquet.write.int64.timestamp;
ALTER TABLE times CONCATENATE;
-- error: SET hive.parquet.write.int64.timestamp=true

-- A JSON partition goes on using the key of a column that was renamed without CASCADE.
CREATE TABLE events (id int, kind string) PARTITIONED BY (p int) STORED AS JSONFILE;
INSERT INTO events VALUES (1, 'tap', 1);
ALTER TABLE events CHANGE kind action string;
ALTER TABLE events ADD COLUMNS (n int);
INSERT INTO events PARTITION (p=1) VALUES (2, 'swipe', 7);
INSERT INTO events VALUES (3, 'drag', 8, 1), (4, 'pinch', 9, 2);
SELECT * FROM events ORDER BY id;
--> 1|tap|NULL|1
--> 2|swipe|7|1
--> 3|drag|8|1
--> 4|pinch|9|2

-- Without a history, names that traded places in an ORC table were renamed.
CREATE TABLE traded (a string, b string) PARTITIONED BY (p int) STORED AS ORC;
INSERT INTO traded VALUES ('first', 'second', 1);
ALTER TABLE traded CHANGE a t string;
ALTER TABLE traded CHANGE b a string;
ALTER TABLE traded CHANGE t b string;
ALTER TABLE traded UNSET TBLPROPERTIES ('skep.column.history');
SELECT b, a FROM traded;
--> first|second

-- The advice for an Avro union names a type that holds it.
CREATE EXTERNAL TABLE either STORED AS AVRO LOCATION '${dir}/either' TBLPROPERTIES ('avro.schema.literal'=
  '{"type":"record","name":"r","fields":[{"name":"v","type":["null","string","long"]}]}');
INSERT INTO either SELECT create_union(1, 'a', 2L);
CREATE EXTERNAL TABLE as_text (v string) STORED AS AVRO LOCATION '${dir}/either';
SELECT v FROM as_text;
-- error: Declare it as uniontype<string,bigint>
