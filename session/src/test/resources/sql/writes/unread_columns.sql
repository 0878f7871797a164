-- A rewrite refuses to erase columns, fields and digits that its table does not declare, in every format.
-- modes: default
-- formats: orc, parquet, sequencefile, rcfile, avro

CREATE EXTERNAL TABLE whole (id int, price decimal(6,2), who struct<name:string,age:int>, email string) LOCATION '${dir}/t';
INSERT INTO whole VALUES (1, 1.25, named_struct('name', 'a', 'age', 1), 'a@x'), (2, 2.75, named_struct('name', 'b', 'age', 2), 'b@x');
INSERT INTO whole VALUES (3, 3.5, named_struct('name', 'c', 'age', 3), 'c@x');

CREATE EXTERNAL TABLE fewer (id int, price decimal(6,2), who struct<name:string,age:int>) LOCATION '${dir}/t';
DELETE FROM fewer WHERE id = 1;
-- error: would lose data that default.fewer does not read
UPDATE fewer SET price = 0;
-- error: would lose data
ALTER TABLE fewer CONCATENATE;
-- error: would lose data

CREATE EXTERNAL TABLE flat (id int, price decimal(6,2), who struct<name:string>, email string) LOCATION '${dir}/t';
DELETE FROM flat WHERE id = 1;
-- error: column who

CREATE EXTERNAL TABLE coarse (id int, price decimal(6,1), who struct<name:string,age:int>, email string) LOCATION '${dir}/t';
DELETE FROM coarse WHERE id = 1;
-- error: does not fit decimal(6,1) exactly

CREATE EXTERNAL TABLE brief (id int, price decimal(6,2), who struct<name:string,age:int>, email varchar(2)) LOCATION '${dir}/t';
DELETE FROM brief WHERE id = 1;
-- error: does not fit varchar(2) exactly

SELECT * FROM whole;
--> 1|1.25|{"name":"a","age":1}|a@x
--> 2|2.75|{"name":"b","age":2}|b@x
--> 3|3.50|{"name":"c","age":3}|c@x

-- A narrower type is fine while the values fit it, and a file may go whole.
UPDATE coarse SET email = 'new' WHERE id = 3;
-- differs: Hive fails at this
DELETE FROM fewer WHERE id < 3;
SELECT * FROM whole;
--> 3|3.50|{"name":"c","age":3}|new

-- Columns that were added or widened later lose nothing.
CREATE TABLE grown (id int, s varchar(3)) PARTITIONED BY (p int);
INSERT INTO grown VALUES (1, 'a', 1), (2, 'b', 1);
ALTER TABLE grown CHANGE id id bigint;
ALTER TABLE grown CHANGE s s string;
ALTER TABLE grown ADD COLUMNS (more int);
UPDATE grown SET more = 5 WHERE id = 1;
SELECT * FROM grown;
--> 1|a|5|1
--> 2|b|NULL|1

-- An old partition takes the table's columns when it is rewritten.
CREATE TABLE shrunk (id int, s string, gone int) PARTITIONED BY (p int) STORED AS TEXTFILE;
INSERT INTO shrunk VALUES (1, 'a', NULL, 1), (2, 'long', NULL, 1), (1, 'a', 7, 2), (2, 'b', 8, 2);
ALTER TABLE shrunk REPLACE COLUMNS (id int, s varchar(2));
DELETE FROM shrunk WHERE id = 1 AND p = 1;
-- error: does not fit varchar(2) exactly
DELETE FROM shrunk WHERE id = 1 AND p = 2;
-- error: column gone

CREATE EXTERNAL TABLE exact (id int, x double, at timestamp) STORED AS ORC LOCATION '${dir}/exact';
INSERT INTO exact VALUES (1, 0.5, '2020-01-03 00:00:00'), (2, 0.123456789012, '2020-01-03 08:05:00');
CREATE EXTERNAL TABLE as_float (id int, x float, at timestamp) STORED AS ORC LOCATION '${dir}/exact';
DELETE FROM as_float WHERE id = 1;
-- error: does not fit float exactly
CREATE EXTERNAL TABLE as_date (id int, x double, at date) STORED AS ORC LOCATION '${dir}/exact';
DELETE FROM as_date WHERE id = 1;
-- error: does not fit date exactly

-- Without a schema of its own, an Avro table writes milliseconds.
CREATE EXTERNAL TABLE micros STORED AS AVRO LOCATION '${dir}/micros' TBLPROPERTIES ('avro.schema.literal'=
  '{"type":"record","name":"r","fields":[{"name":"id","type":"int"},{"name":"at","type":{"type":"long","logicalType":"timestamp-micros"}}]}');
INSERT INTO micros VALUES (1, '2020-01-03 08:05:00'), (2, '2020-01-03 08:05:00.123456');
CREATE EXTERNAL TABLE millis (id int, at timestamp) STORED AS AVRO LOCATION '${dir}/micros';
DELETE FROM millis WHERE id = 1;
-- error: has more digits than the table's Avro schema keeps
DELETE FROM millis WHERE id = 1;
-- error: set the table property avro.schema.literal
DELETE FROM micros WHERE id = 1;
SELECT * FROM micros;
--> 2|2020-01-03 08:05:00.123456

-- A renamed column is known by its values, also when two columns have traded names.
CREATE TABLE renamed (id int, a string, b string);
INSERT INTO renamed VALUES (1, 'a1', 'b1'), (2, 'a2', 'b2');
ALTER TABLE renamed CHANGE a c string;
ALTER TABLE renamed CHANGE b a string;
ALTER TABLE renamed CHANGE c b string;
DELETE FROM renamed WHERE id = 1;
SELECT id, a, b FROM renamed;
--> 2|b2|a2

-- The column that has taken a dropped one's name does not hold its values.
CREATE TABLE reused (id int, a string, b string) STORED AS PARQUET;
INSERT INTO reused VALUES (1, 'a1', 'b1'), (2, 'a2', 'b2');
ALTER TABLE reused REPLACE COLUMNS (id int, a string);
ALTER TABLE reused CHANGE a b string;
DELETE FROM reused WHERE id = 1;
-- error: the column b is not declared

-- Numbers that are read as strings are all there.
CREATE TABLE spelt (id int, x float, d decimal(5,2), at timestamp) STORED AS ORC;
INSERT INTO spelt VALUES (1, 1, 1, NULL), (2, 0.5, 1.5, '2020-01-03 08:05:00.12');
ALTER TABLE spelt REPLACE COLUMNS (id string, x string, d string, at string);
DELETE FROM spelt WHERE id = '1';
SELECT * FROM spelt;
--> 2|0.5|1.5|2020-01-03 08:05:00.12
