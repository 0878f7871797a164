-- Columns that were moved, added in the middle, dropped or replaced, in files that name their columns.
SET hive.metastore.disallow.incompatible.col.type.changes=false;

CREATE TABLE parquet_restrict (town string, riders int, fare bigint) PARTITIONED BY (day int) STORED AS PARQUET;
INSERT INTO parquet_restrict VALUES ('Ulm', 5, 60, 1);
ANALYZE TABLE parquet_restrict COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE parquet_restrict REPLACE COLUMNS (town string, seats int, fare bigint, riders int);
INSERT INTO parquet_restrict VALUES ('Hof', 9, 70, 6, 2);
SELECT * FROM parquet_restrict;
--> Ulm|NULL|60|5|1
--> Hof|9|70|6|2

SELECT count(seats), min(riders), min(fare) FROM parquet_restrict;
--> 1|5|60

ALTER TABLE parquet_restrict CHANGE riders riders int FIRST;
ALTER TABLE parquet_restrict DROP COLUMN fare;
-- differs: Hive fails at this
ALTER TABLE parquet_restrict ADD COLUMNS (tip bigint);
SELECT * FROM parquet_restrict;
--> 5|Ulm|NULL|NULL|1
--> 6|Hof|9|NULL|2

-- A column takes the name of a dropped one, whose values are still in the files.
ALTER TABLE parquet_restrict CHANGE seats fare int;
SELECT day, fare FROM parquet_restrict;
--> 1|NULL
--> 2|9

CREATE TABLE parquet_cascade (town string, riders int, fare bigint) PARTITIONED BY (day int) STORED AS PARQUET;
INSERT INTO parquet_cascade VALUES ('Ulm', 5, 60, 1);
ANALYZE TABLE parquet_cascade COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE parquet_cascade REPLACE COLUMNS (town string, seats int, fare bigint, riders int) CASCADE;
INSERT INTO parquet_cascade VALUES ('Hof', 9, 70, 6, 2);
SELECT * FROM parquet_cascade;
--> Ulm|NULL|60|5|1
--> Hof|9|70|6|2

SELECT count(seats), min(riders), min(fare) FROM parquet_cascade;
--> 1|5|60

ALTER TABLE parquet_cascade CHANGE riders riders int FIRST CASCADE;
ALTER TABLE parquet_cascade DROP COLUMN fare CASCADE;
ALTER TABLE parquet_cascade ADD COLUMNS (tip bigint) CASCADE;
SELECT * FROM parquet_cascade;
--> 5|Ulm|NULL|NULL|1
--> 6|Hof|9|NULL|2

-- A column takes the name of a dropped one, whose values are still in the files.
ALTER TABLE parquet_cascade CHANGE seats fare int CASCADE;
SELECT day, fare FROM parquet_cascade;
--> 1|NULL
--> 2|9

CREATE TABLE avro_restrict (town string, riders int, fare bigint) PARTITIONED BY (day int) STORED AS AVRO;
INSERT INTO avro_restrict VALUES ('Ulm', 5, 60, 1);
ANALYZE TABLE avro_restrict COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE avro_restrict REPLACE COLUMNS (town string, seats int, fare bigint, riders int);
INSERT INTO avro_restrict VALUES ('Hof', 9, 70, 6, 2);
SELECT * FROM avro_restrict;
--> Ulm|NULL|60|5|1
--> Hof|9|70|6|2

SELECT count(seats), min(riders), min(fare) FROM avro_restrict;
--> 1|5|60

CREATE TABLE orc_restrict (town string, riders int, fare bigint) PARTITIONED BY (day int) STORED AS ORC;
INSERT INTO orc_restrict VALUES ('Ulm', 5, 60, 1);
ANALYZE TABLE orc_restrict COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE orc_restrict REPLACE COLUMNS (town string, seats int, fare bigint, riders int);
INSERT INTO orc_restrict VALUES ('Hof', 9, 70, 6, 2);
SELECT * FROM orc_restrict;
--> Ulm|NULL|60|5|1
--> Hof|9|70|6|2

SELECT count(seats), min(riders), min(fare) FROM orc_restrict;
--> 1|5|60

CREATE TABLE orc_cascade (town string, riders int, fare bigint) PARTITIONED BY (day int) STORED AS ORC;
INSERT INTO orc_cascade VALUES ('Ulm', 5, 60, 1);
ANALYZE TABLE orc_cascade COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE orc_cascade REPLACE COLUMNS (town string, seats int, fare bigint, riders int) CASCADE;
INSERT INTO orc_cascade VALUES ('Hof', 9, 70, 6, 2);
SELECT * FROM orc_cascade;
--> Ulm|NULL|60|5|1
--> Hof|9|70|6|2

SELECT count(seats), min(riders), min(fare) FROM orc_cascade;
--> 1|5|60

-- Another column in the same place is not a rename.
CREATE TABLE replaced (id int, old int) PARTITIONED BY (p int) STORED AS PARQUET;
INSERT INTO replaced VALUES (1, 10, 1);
ALTER TABLE replaced REPLACE COLUMNS (id int, fresh int);
SELECT * FROM replaced;
--> 1|NULL|1

-- After these changes the columns are called what they were at first, so only its stamp tells a new file from an old one.
CREATE TABLE circle (a int, b int) STORED AS PARQUET;
INSERT INTO circle VALUES (1, 100);
ALTER TABLE circle CHANGE a t int;
ALTER TABLE circle CHANGE b a int FIRST;
ALTER TABLE circle CHANGE t b int;
INSERT INTO circle VALUES (200, 2);
SELECT a, b FROM circle;
--> 100|1
--> 200|2

-- A file from before the history has the very names that the table ends with.
CREATE TABLE avro_circle (id int, a int) STORED AS AVRO;
INSERT INTO avro_circle VALUES (1, 10);
ALTER TABLE avro_circle ADD COLUMNS (b int);
ALTER TABLE avro_circle CHANGE a old int;
ALTER TABLE avro_circle CHANGE b a int;
ALTER TABLE avro_circle DROP COLUMN old;
SELECT * FROM avro_circle;
--> 1|NULL

-- A rename that corrects the table to what the files have.
CREATE TABLE written (id int, name string) STORED AS PARQUET LOCATION '${dir}/written';
INSERT INTO written VALUES (1, 'Ada');
CREATE EXTERNAL TABLE misspelt (id int, nmae string) STORED AS PARQUET LOCATION '${dir}/written';
ALTER TABLE misspelt CHANGE nmae name string;
SELECT * FROM misspelt;
--> 1|Ada

-- A rename by another program leaves no history, but the partition remembers the name.
CREATE TABLE foreign_rename (id int, a string) PARTITIONED BY (p int) STORED AS PARQUET;
INSERT INTO foreign_rename VALUES (1, 'kept', 1);
ALTER TABLE foreign_rename CHANGE a b string;
ALTER TABLE foreign_rename UNSET TBLPROPERTIES ('skep.column.history');
SELECT * FROM foreign_rename;
--> 1|kept|1

-- It still does when it takes the table's columns. RESTORE takes that back.
INSERT INTO foreign_rename VALUES (2, 'added', 1);
SELECT * FROM foreign_rename;
--> 1|kept|1
--> 2|added|1

RESTORE TABLE foreign_rename;
ALTER TABLE foreign_rename PARTITION (p=1) CHANGE a b string;
SELECT * FROM foreign_rename;
--> 1|kept|1

ALTER TABLE foreign_rename CHANGE b c string FIRST;
SELECT * FROM foreign_rename;
--> kept|1|1

ALTER TABLE foreign_rename SET TBLPROPERTIES ('skep.column.history'='%zz');
SELECT * FROM foreign_rename;
-- error: skep.column.history is damaged

-- An ORC column took another's name in such renames.
CREATE TABLE orc_chain (id int, a string, b string) PARTITIONED BY (p int) STORED AS ORC;
INSERT INTO orc_chain VALUES (1, 'a1', 'b1', 1);
ALTER TABLE orc_chain CHANGE b c string;
ALTER TABLE orc_chain CHANGE a b string;
ALTER TABLE orc_chain UNSET TBLPROPERTIES ('skep.column.history');
SELECT b, c FROM orc_chain;
--> a1|b1

INSERT INTO orc_chain VALUES (2, 'a2', 'b2', 1);
SELECT b, c FROM orc_chain;
--> a1|b1
--> a2|b2

-- Without partitions, only its place in the file shows such a rename, and later the columns move.
CREATE TABLE orc_plain (id int, a string, b string) STORED AS ORC;
INSERT INTO orc_plain VALUES (1, 'a1', 'b1');
ALTER TABLE orc_plain CHANGE a x string;
ALTER TABLE orc_plain UNSET TBLPROPERTIES ('skep.column.history');
ALTER TABLE orc_plain REPLACE COLUMNS (id int, fresh string, x string, b string);
SELECT * FROM orc_plain;
--> 1|NULL|a1|b1

-- JSON's keys are names too.
CREATE TABLE events (id int, kind string) PARTITIONED BY (p int) STORED AS JSONFILE;
INSERT INTO events VALUES (1, 'tap', 1);
ALTER TABLE events REPLACE COLUMNS (id int, app string, kind string);
SELECT * FROM events;
--> 1|NULL|tap|1

-- A JSON partition keeps its keys when its table, by now in another format, renames a column.
ALTER TABLE events SET FILEFORMAT PARQUET;
ALTER TABLE events CHANGE kind action string;
SELECT * FROM events;
--> 1|NULL|tap|1

-- The fields of a struct match by name as well.
CREATE TABLE nested (s struct<a:int,b:int>) PARTITIONED BY (p int) STORED AS PARQUET;
INSERT INTO nested SELECT named_struct('a', 1, 'b', 2), 1;
ALTER TABLE nested CHANGE s s struct<b:int,a:int>;
SELECT s FROM nested;
--> {"b":2,"a":1}

ALTER TABLE nested CHANGE s s struct<a:int,m:int,b:int>;
SELECT s FROM nested;
--> {"a":1,"m":null,"b":2}

-- An old partition shows a renamed field, also after another column was renamed.
CREATE TABLE renamed_field (id int, s struct<a:int,b:int>) PARTITIONED BY (p int) STORED AS PARQUET;
INSERT INTO renamed_field SELECT 7, named_struct('a', 1, 'b', 2), 1;
ALTER TABLE renamed_field CHANGE s s struct<x:int,b:int>;
ALTER TABLE renamed_field CHANGE id k int;
SELECT k, s.x FROM renamed_field;
--> 7|1

-- Statistics from before a change of type give the new type's order.
CREATE TABLE retyped (n int) PARTITIONED BY (p int) STORED AS PARQUET;
INSERT INTO retyped VALUES (9, 1), (10, 1);
ANALYZE TABLE retyped COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE retyped CHANGE n n string;
SELECT min(n), max(n) FROM retyped;
--> 10|9

-- Files keep their old names when they move, so they can go only to a table that knows these.
CREATE TABLE origin (a string) PARTITIONED BY (p int) STORED AS PARQUET;
INSERT INTO origin VALUES ('kept', 1);
ALTER TABLE origin CHANGE a b string CASCADE;
CREATE TABLE stranger (b string) PARTITIONED BY (p int) STORED AS PARQUET;
ALTER TABLE stranger EXCHANGE PARTITION (p=1) WITH TABLE origin;
-- error: may have columns under old names

CREATE TABLE twin LIKE origin;
ALTER TABLE twin EXCHANGE PARTITION (p=1) WITH TABLE origin;
SELECT * FROM twin;
--> kept|1
