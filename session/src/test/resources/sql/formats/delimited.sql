-- file: nested/a
--| 1;x,y;k:1,j,k:3;7,seven
--| 2;;;
--| 3;-;-;-
CREATE EXTERNAL TABLE nested (id int, a array<string>, m map<string,int>, s struct<n:int,t:string>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\073' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY ':'
NULL DEFINED AS '-' LOCATION '${dir}/nested';

SELECT * FROM nested;
--> 1|["x","y"]|{"k":1,"j":null}|{"n":7,"t":"seven"}
--> 2|[]|{}|{"n":null,"t":null}
--> 3|NULL|NULL|NULL

-- A string that could not be read back is refused, and nothing is written.
CREATE TABLE plain (id int, note string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO plain VALUES (1, 'kept');
INSERT INTO plain VALUES (2, 'fine'), (3, 'a,b');
-- error: of column note holds the delimiter ','
INSERT OVERWRITE TABLE plain VALUES (4, 'two\nlines');
-- error: ESCAPED BY
SELECT * FROM plain;
--> 1|kept

CREATE TABLE escaped (note string, id int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\';
INSERT INTO escaped VALUES ('a,b\nc\\', 1), ('\\N', 2);
SELECT id, hex(note) FROM escaped;
-- differs: Hive does not escape the line break
--> 1|612C620A635C
--> 2|5C4E

-- The end of a value and the delimiter after it may spell the delimiter too early.
CREATE TABLE multi (a string, b string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe'
WITH SERDEPROPERTIES ('field.delim'='@@');
INSERT INTO multi VALUES ('a@b', 'c@');
INSERT INTO multi VALUES ('a@', 'b');
-- error: of column a holds the delimiter
SELECT * FROM multi;
--> a@b|c@

-- file: rest/a
--| 1,to be, or not
CREATE EXTERNAL TABLE rest (id int, line string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/rest'
TBLPROPERTIES ('serialization.last.column.takes.rest'='true');
SELECT line, BLOCK__OFFSET__INSIDE__FILE FROM rest;
--> to be, or not|0

-- file: times/a
--| 03.01.2022 08:05
--| 1641197100123
--| 2022-01-03 08:05:00
CREATE EXTERNAL TABLE times (t timestamp) LOCATION '${dir}/times' TBLPROPERTIES ('timestamp.formats'='dd.MM.yyyy HH:mm,millis');
SELECT * FROM times;
--> 2022-01-03 08:05:00
--> 2022-01-03 08:05:00.123
--> 2022-01-03 08:05:00

CREATE TABLE latin (name string) TBLPROPERTIES ('serialization.encoding'='ISO-8859-1');
INSERT INTO latin VALUES ('Müller');
INSERT INTO latin VALUES ('绍兴');
-- error: ISO-8859-1, has no '绍'
SELECT * FROM latin;
--> Müller

-- file: thorn/a
--| M\374ller\3767
CREATE EXTERNAL TABLE thorn (name string, n int) ROW FORMAT DELIMITED FIELDS TERMINATED BY '-2' LOCATION '${dir}/thorn'
TBLPROPERTIES ('serialization.encoding'='ISO-8859-1');
INSERT INTO thorn VALUES ('Zoë', 8);
SELECT * FROM thorn;
-- differs: Hive takes one byte for a delimiter
--> Müller|7
--> Zoë|8

CREATE TABLE framed (sku string, qty int) TBLPROPERTIES ('skip.header.line.count'='2', 'skip.footer.line.count'='1');
INSERT INTO framed VALUES ('a', 1), ('b', 2);
SELECT * FROM framed;
-- differs: Hive writes no header and footer, and then skips the rows
--> a|1
--> b|2
