-- file: data/one.txt
--| 1,ash
--| 2,box
-- file: data/two.txt
--| 3,fir
-- file: data/unlisted.txt
--| 9,gum
-- file: more/a.txt
--| 4,oak
-- file: more/b.txt
--| 5,yew
CREATE TABLE lists (path string);
INSERT INTO lists VALUES ('file:${dir}/data/one.txt'), (''), ('${dir}/data/two.txt');
CREATE EXTERNAL TABLE trees (id int, kind string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION '${hiveconf:hive.metastore.warehouse.dir}/lists';
SELECT * FROM trees;
--> 1|ash
--> 2|box
--> 3|fir

-- Statistics are those of the listed files, not of the manifest.
ANALYZE TABLE trees COMPUTE STATISTICS FOR COLUMNS;
SELECT count(*), max(id) FROM trees;
--> 3|3
-- append: data/two.txt
--| 7,elm
SELECT count(*), max(id) FROM trees;
--> 4|7

INSERT INTO trees VALUES (8, 'fig');
-- error: whose files are manifests
DELETE FROM trees;
-- error: whose files are manifests
ALTER TABLE trees CONCATENATE;
-- error: whose files are manifests

-- A line can be a directory, or have wildcards.
INSERT OVERWRITE TABLE lists VALUES ('${dir}/more'), ('${dir}/data/o*.txt');
SELECT id FROM trees;
--> 1
--> 2
--> 4
--> 5
INSERT INTO lists VALUES ('${dir}/data/gone.txt');
SELECT id FROM trees;
-- error: There is no file or directory

-- The SerDe tells the format of the listed files. Delta Lake's manifests are read like this.
CREATE TABLE columnar STORED AS PARQUET AS SELECT 6 AS id, 'bay' AS kind;
INSERT OVERWRITE DIRECTORY '${dir}/manifest' SELECT DISTINCT INPUT__FILE__NAME FROM columnar;
CREATE TABLE linked (id int, kind string) PARTITIONED BY (day int)
ROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe'
STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
LOAD DATA LOCAL INPATH '${dir}/manifest' INTO TABLE linked PARTITION (day=1);
LOAD DATA LOCAL INPATH '${dir}/manifest' INTO TABLE linked PARTITION (day=2);
SELECT * FROM linked;
--> 6|bay|1
--> 6|bay|2
ANALYZE TABLE linked COMPUTE STATISTICS;
SELECT count(*) FROM linked;
--> 2
TRUNCATE TABLE linked PARTITION (day=1);
DROP TABLE linked PURGE;
SELECT * FROM columnar;
--> 6|bay

-- A partition can be one of manifests in a table that is not.
CREATE TABLE partly (id int) PARTITIONED BY (day int);
ALTER TABLE partly ADD PARTITION (day=1) LOCATION '${hiveconf:hive.metastore.warehouse.dir}/lists';
ALTER TABLE partly PARTITION (day=1) SET FILEFORMAT INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
ALTER TABLE partly PARTITION (day=1) CONCATENATE;
-- error: whose files are manifests

CREATE TABLE in_orc STORED AS ORC AS SELECT 7 AS id, 'elm' AS kind;
INSERT OVERWRITE DIRECTORY '${dir}/manifest' SELECT DISTINCT INPUT__FILE__NAME FROM in_orc;
CREATE EXTERNAL TABLE to_orc (id int, kind string) ROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.orc.OrcSerde'
STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' LOCATION '${dir}/manifest';
SELECT * FROM to_orc;
--> 7|elm
CREATE TABLE in_avro STORED AS AVRO AS SELECT 8 AS id, 'fig' AS kind;
INSERT OVERWRITE DIRECTORY '${dir}/manifest' SELECT DISTINCT INPUT__FILE__NAME FROM in_avro;
CREATE EXTERNAL TABLE to_avro (id int, kind string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.avro.AvroSerDe'
STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' LOCATION '${dir}/manifest';
SELECT * FROM to_avro;
--> 8|fig

-- A sample's size is a share of the listed files, which have 20 KB, and not of the manifest.
CREATE TABLE many STORED AS TEXTFILE AS SELECT 100000000 + i AS id FROM (SELECT posexplode(split(space(1999), ' ')) AS (i, x)) n;
INSERT OVERWRITE DIRECTORY '${dir}/manifest' SELECT DISTINCT INPUT__FILE__NAME FROM many;
CREATE EXTERNAL TABLE to_many (id int)
STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' LOCATION '${dir}/manifest';
SELECT count(*) BETWEEN 100 AND 350 FROM to_many TABLESAMPLE (2K);
--> true
