-- file: keyed/a
--| first\t1,a\tb
--| no value
CREATE EXTERNAL TABLE keyed (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
STORED AS INPUTFORMAT 'org.apache.hadoop.mapred.KeyValueTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' LOCATION '${dir}/keyed';
INSERT INTO keyed VALUES (2, 'c');
SELECT id, length(s) FROM keyed;
--> 1|3
--> NULL|NULL
--> 2|1
-- warning: blank line

CREATE EXTERNAL TABLE lines (s string) STORED AS INPUTFORMAT 'org.apache.hadoop.mapred.lib.NLineInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' LOCATION '${dir}/keyed';
SELECT count(*) FROM lines WHERE s LIKE 'first%';
--> 1

-- Hadoop's LZO input format reads only files named .lzo.
CREATE TABLE packed (s string) STORED AS INPUTFORMAT 'com.hadoop.mapred.DeprecatedLzoTextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
-- differs: Hive fails at this
INSERT INTO packed VALUES ('x');
SELECT s, INPUT__FILE__NAME LIKE '%.lzo' FROM packed;
--> x|true
