-- A file that is named like Hive's output has the low byte, whatever its values hold.
-- file: posts/000000_0
--| 1\011你好，世界
-- file: posts/000000_0_copy_1
--| 2\011a\014b
-- file: posts/delivered.txt
--| 3\011早，晚
CREATE EXTERNAL TABLE posts (id int, tags array<string>) ROW FORMAT DELIMITED
FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY '，' LOCATION '${dir}/posts';
INSERT INTO posts SELECT 4, array('东，西');
SELECT * FROM posts;
-- differs: Hive takes one byte for a delimiter
--> 1|["你好，世界"]
--> 2|["a","b"]
--> 3|["早","晚"]
--> 4|["东，西"]

-- The property decides for all of those files.
ALTER TABLE posts SET TBLPROPERTIES ('skep.delimiter.form'='byte');
SELECT id, size(tags) FROM posts WHERE id < 4;
--> 1|1
--> 2|2
--> 3|1
ALTER TABLE posts SET TBLPROPERTIES ('skep.delimiter.form'='character');
SELECT id, size(tags) FROM posts WHERE id < 4;
-- differs: Hive takes one byte for a delimiter
--> 1|2
--> 2|1
--> 3|2

-- The low byte of the full-width bar is a backslash, which the text for NULL has too.
-- file: bars/000000_0
--| a｜b\134c
CREATE EXTERNAL TABLE bars (a string, b string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '｜' LOCATION '${dir}/bars';
SELECT * FROM bars;
--> a｜b|c
INSERT INTO bars VALUES ('x', NULL);
-- error: which Hive takes for the delimiter '｜'
INSERT INTO bars VALUES ('C:\\dir', 'y');
-- error: which Hive takes for the delimiter '｜'

-- file: widened/000000_0
--| a，b，c
CREATE EXTERNAL TABLE widened (a string, b string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '，' LOCATION '${dir}/widened';
SELECT * FROM widened;
--> a，b，c|NULL
-- warning: 'skep.delimiter.form'='character'

-- Hive's writer cannot leave the section sign whole, so the name does not count.
-- file: named/000000_0
--| 1§çay
CREATE EXTERNAL TABLE named (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '§' LOCATION '${dir}/named';
SELECT * FROM named;
-- differs: Hive takes one byte for a delimiter
--> 1|çay

-- The low byte of the dagger is a space, which is no evidence in text, but is among numbers.
-- file: people/a
--| 1,Ann Lee,7
-- file: people/b
--| 2,Ann Lee†Bo Ek,7†8
-- file: people/c
--| 3,Ann Bo,7 8
CREATE EXTERNAL TABLE people (id int, names array<string>, ages array<int>) ROW FORMAT DELIMITED
FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '†' LOCATION '${dir}/people';
SELECT * FROM people;
-- differs: Hive takes one byte for a delimiter
--> 1|["Ann Lee"]|[7]
--> 2|["Ann Lee","Bo Ek"]|[7,8]
--> 3|["Ann","Bo"]|[7,8]

-- New files read back as written: compressed, renamed on a clash, and after the property has changed.
CREATE TABLE fresh (id int, c array<string>) PARTITIONED BY (p int) ROW FORMAT DELIMITED
FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY '｜';
INSERT INTO fresh SELECT 1, array('a', NULL), 1;
INSERT INTO fresh SELECT 2, array('C:\\dir'), 1;
SET hive.exec.compress.output=true;
INSERT INTO fresh SELECT 3, array('a', 'b'), 1;
INSERT INTO fresh SELECT 4, array('c', 'd'), 1;
SET hive.exec.compress.output=false;
ALTER TABLE fresh SET TBLPROPERTIES ('skep.delimiter.form'='byte');
INSERT INTO fresh SELECT 5, array('早｜晚'), 1;
SELECT id, size(c), c[0], c[1] FROM fresh;
-- differs: Hive takes one byte for a delimiter
--> 1|2|a|NULL
--> 2|1|C:\dir|NULL
--> 3|2|a|b
--> 4|2|c|d
--> 5|1|早｜晚|NULL

CREATE TABLE single (s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '†';
INSERT INTO single VALUES ('two words');
SELECT * FROM single;
-- differs: Hive takes one byte for a delimiter
--> two words

-- An export can be repeated, and a table reads it.
INSERT OVERWRITE DIRECTORY '${dir}/export' ROW FORMAT DELIMITED FIELDS TERMINATED BY '，' SELECT 1, 'a';
INSERT OVERWRITE DIRECTORY '${dir}/export' ROW FORMAT DELIMITED FIELDS TERMINATED BY '，' SELECT 2, 'b';
CREATE EXTERNAL TABLE exported (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '，' LOCATION '${dir}/export';
SELECT * FROM exported;
--> 2|b

-- Of a longer delimiter only the first character counts.
-- file: long/a
--| 1;~;a
CREATE EXTERNAL TABLE long_delimiter (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ';~;' LOCATION '${dir}/long';
SELECT * FROM long_delimiter;
--> 1|~
-- warning: MultiDelimitSerDe
