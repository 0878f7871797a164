-- One table can have files with the whole character, and Hive's files with its low byte.
-- file: mixed/whole
--| 1§çay°§3
-- file: mixed/hive
--| 2\247façade\2474
CREATE EXTERNAL TABLE mixed (id int, s string, n int) ROW FORMAT DELIMITED FIELDS TERMINATED BY '§' LOCATION '${dir}/mixed';
SELECT * FROM mixed;
-- differs: Hive takes one byte for a delimiter
--> 1|çay°|3
--> 2|façade|4

-- The low byte of the full-width comma is a form feed, so Hive's files can have the comma in their values.
-- file: comma/whole
--| 1，你好，a、b，k：1、j：2
-- file: comma/hive
--| 2\014你，好，吗，呢\014c、d\001e\014k\0323
CREATE EXTERNAL TABLE comma (id int, s string, a array<string>, m map<string,int>) ROW FORMAT DELIMITED
FIELDS TERMINATED BY '，' COLLECTION ITEMS TERMINATED BY '、' MAP KEYS TERMINATED BY '：' LOCATION '${dir}/comma';
SELECT * FROM comma;
-- differs: Hive takes one byte for a delimiter
--> 1|你好|["a","b"]|{"k":1,"j":2}
--> 2|你，好，吗，呢|["c、d","e"]|{"k":3}

-- file: items/whole
--| 1,solo
--| 2,ç§b
-- file: items/hive
--| 3,solo
--| 4,c\247d
CREATE EXTERNAL TABLE items (id int, a array<string>) ROW FORMAT DELIMITED
FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '§' LOCATION '${dir}/items';
SELECT * FROM items;
-- differs: Hive takes one byte for a delimiter
--> 1|["solo"]
--> 2|["ç","b"]
--> 3|["solo"]
--> 4|["c","d"]

-- A new table gets the whole character. That of the double dagger ends with the byte of an exclamation mark.
CREATE TABLE fresh (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '‡';
INSERT INTO fresh VALUES (1, 'hi!');
INSERT INTO fresh VALUES (2, 'a‡b');
-- error: holds the delimiter '‡'
SELECT * FROM fresh;
--> 1|hi!
CREATE EXTERNAL TABLE bytes (line string) LOCATION '${hiveconf:hive.metastore.warehouse.dir}/fresh';
SELECT * FROM bytes;
--> 1‡hi!

CREATE TABLE escaped (s string, a array<string>) ROW FORMAT DELIMITED FIELDS TERMINATED BY '§' ESCAPED BY '¬' COLLECTION ITEMS TERMINATED BY '¦';
INSERT INTO escaped SELECT '5€ §1 ¬', array('a¦b', 'æ§');
SELECT * FROM escaped;
--> 5€ §1 ¬|["a¦b","æ§"]

-- Rows that join Hive's files get Hive's form, also in a new partition.
-- file: old/day=1/a
--| 1\247a
CREATE EXTERNAL TABLE old (id int, s string) PARTITIONED BY (day int) ROW FORMAT DELIMITED FIELDS TERMINATED BY '§' LOCATION '${dir}/old';
ALTER TABLE old ADD PARTITION (day=1);
INSERT INTO old VALUES (2, 'b', 2);
ALTER TABLE bytes SET LOCATION '${dir}/old';
SELECT hex(line) FROM bytes;
--> 31A761
--> 32A762
-- warning: not valid in the table's encoding
INSERT INTO old VALUES (3, 'ç', 1);
-- warning: Hive would cut them
SELECT * FROM old;
--> 1|a|1
--> 2|b|2
--> 3|ç|1
ALTER TABLE old SET TBLPROPERTIES ('skep.delimiter.form'='byte');
INSERT INTO old VALUES (4, 'ç', 1);
-- error: which Hive takes for the delimiter

-- A rewrite reads both forms.
-- file: changed/whole
--| 1§çay
--| 2§b
-- file: changed/hive
--| 3\247c
CREATE TABLE changed (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '§' LOCATION '${dir}/changed';
UPDATE changed SET s = 'new' WHERE id > 1;
SELECT * FROM changed;
--> 1|çay
--> 2|new
--> 3|new
