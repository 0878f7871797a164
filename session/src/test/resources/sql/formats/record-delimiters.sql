-- file: bars/a
--| id,note||1,two\nlines||2,b||3,c||total||
CREATE EXTERNAL TABLE bars (id int, note string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/bars'
TBLPROPERTIES ('textinputformat.record.delimiter'='||', 'skip.header.line.count'='1', 'skip.footer.line.count'='1');
INSERT INTO bars VALUES (4, 'a|b\nc');
INSERT INTO bars VALUES (5, 'ends with |');
-- error: holds the record delimiter
SELECT id, replace(note, '\n', '/') FROM bars;
--> 1|two/lines
--> 2|b
--> 3|c
--> 4|a|b/c
SELECT count(*) FROM bars;
--> 4

-- With CRLF as the delimiter, a lone LF is data, unless the file has no CRLF at all.
-- file: windows/a
--| 1,a\nb\r
--| x,c\r
-- file: windows/b
--| 3,d
--| 4,e
CREATE EXTERNAL TABLE windows (id int, note string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/windows'
TBLPROPERTIES ('textinputformat.record.delimiter'='\r\n');
SELECT id, length(note) FROM windows;
--> 1|3
--> NULL|1
--> 3|1
--> 4|1
-- warning: record 2, column id

-- file: csv/a
--| 1,"x~y"~2,a\nb~
CREATE EXTERNAL TABLE csv (id int, note string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '${dir}/csv';
-- file: json/a
--| {
--|   "id": 1
--| }~{"id": 2}
CREATE EXTERNAL TABLE json (id int) STORED AS JSONFILE LOCATION '${dir}/json';
-- file: tilde/a
--| a~b~c~
CREATE EXTERNAL TABLE tilde (s string) LOCATION '${dir}/tilde';
ANALYZE TABLE tilde COMPUTE STATISTICS;

SET textinputformat.record.delimiter=~;
SELECT count(*) FROM tilde;
--> 3
SELECT id, length(note) FROM csv;
-- differs: Hive fails at this
--> 1|3
--> 2|3
SELECT * FROM json;
--> 1
--> 2
SELECT count(*) FROM bars;
--> 4

-- The setting does not change what is written, and such files stay readable under it.
CREATE TABLE copied AS SELECT * FROM tilde;
SELECT * FROM copied;
--> a
--> b
--> c
RESET;
SELECT count(*) FROM copied;
--> 3
SELECT count(*) FROM tilde;
--> 1

-- file: changed/a
--| id,note|1,a\nb|2,c|
CREATE TABLE changed (id int, note string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/changed'
TBLPROPERTIES ('textinputformat.record.delimiter'='|', 'skip.header.line.count'='1');
UPDATE changed SET note = 'new' WHERE id = 2;
-- differs: Hive fails at this
SELECT id, length(note) FROM changed;
--> 1|3
--> 2|3
