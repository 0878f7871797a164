-- Binary cells keep their meaning when a column's type or the SerDe changes.
CREATE TABLE parts (n smallint, big bigint, name string) STORED AS RCFILE;
INSERT INTO parts VALUES (300, 5000000000, ''), (NULL, 7, 'two\nlines');
SET hive.metastore.disallow.incompatible.col.type.changes=false;
ALTER TABLE parts REPLACE COLUMNS (n string, big int, name string, added date);
-- differs: Hive fails at this
SELECT n, big, length(name), added FROM parts;
--> 300|NULL|0|NULL
--> NULL|7|9|NULL

ALTER TABLE parts SET SERDE 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe';
INSERT INTO parts VALUES ('x', 12, 'text', '2022-01-03');
SELECT n, big, added FROM parts;
--> 300|NULL|NULL
--> NULL|7|NULL
--> x|12|2022-01-03

-- Partitions keep the format that they were written in.
CREATE TABLE mixed (n int) PARTITIONED BY (p string) STORED AS SEQUENCEFILE;
INSERT INTO mixed PARTITION (p='sequence') VALUES (1);
ALTER TABLE mixed SET FILEFORMAT RCFILE;
INSERT INTO mixed PARTITION (p='rc') VALUES (2);
ALTER TABLE mixed SET FILEFORMAT AVRO;
INSERT INTO mixed PARTITION (p='avro') VALUES (3);
SELECT * FROM mixed;
--> 1|sequence
--> 2|rc
--> 3|avro
