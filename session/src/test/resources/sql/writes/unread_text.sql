-- UPDATE, DELETE, MERGE and CONCATENATE refuse to erase what a file without types holds beyond its table's rows.
-- modes: default, parallel

-- file: extra/f
--| 1,a
--| 2,b,secret
--| 3,c
CREATE EXTERNAL TABLE extra (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/extra';
DELETE FROM extra WHERE id = 1;
-- error: does not read: line 2: '2,b,secret' has 3 fields for 2 columns
UPDATE extra SET s = 'x' WHERE id = 2;
-- error: INSERT OVERWRITE TABLE default.extra SELECT * FROM default.extra
MERGE INTO extra USING (SELECT 3 AS id) s ON extra.id = s.id WHEN MATCHED THEN DELETE;
-- error: extra/f would lose data
-- file: extra/g
--| 4,d
ALTER TABLE extra CONCATENATE;
-- error: has 3 fields
-- A file that the statement leaves alone does not count.
DELETE FROM extra WHERE id = 4;
-- differs: Hive fails at this
ALTER TABLE extra ADD COLUMNS (more string);
DELETE FROM extra WHERE id = 1;
SELECT * FROM extra;
--> 2|b|secret
--> 3|c|NULL

-- Deleting a faulty row, or assigning to a faulty value, is how a user repairs a table.
-- file: mend/f
--| 1,10,5
--| 2,n/a,6
--| 3,30,oops
--| 4,40,7,more
CREATE EXTERNAL TABLE mend (id int, a int, b int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/mend';
DELETE FROM mend WHERE id IN (2, 3);
-- error: line 4
DELETE FROM mend WHERE id IN (2, 4);
-- error: column b: 'oops' is no int
-- file: mend/f
--| 1,10,5
--| 2,n/a,6
--| 3,?,7
UPDATE mend SET b = 0 WHERE a IS NULL;
-- error: column a: 'n/a' is no int
UPDATE mend SET a = 0 WHERE id = 2;
-- error: line 3
UPDATE mend SET a = 0 WHERE a IS NULL;
-- file: mend/g
--| 4,x,y,z
--| 5,50,8
DELETE FROM mend WHERE a IS NULL;
SELECT * FROM mend;
--> 1|10|5
--> 2|0|6
--> 3|0|7
--> 5|50|8

-- file: cut/f
--| 1
--| 2,abcd
CREATE EXTERNAL TABLE cut (id int, v varchar(3)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/cut';
DELETE FROM cut WHERE id = 1;
-- error: column v: 'abcd' does not fit varchar(3) exactly

-- file: padded/f
--| 1
--| 2,abc
CREATE EXTERNAL TABLE padded (id int, v char(2)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/padded';
DELETE FROM padded WHERE id = 1;
-- error: column v: 'abc' does not fit char(2) exactly

-- file: rounded/f
--| 1
--| 2,1.25
CREATE EXTERNAL TABLE rounded (id int, v decimal(5,1)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/rounded';
DELETE FROM rounded WHERE id = 1;
-- error: column v: '1.25' does not fit decimal(5,1) exactly

-- file: whole/f
--| 1
--| 2,1.5
CREATE EXTERNAL TABLE whole (id int, v int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/whole';
DELETE FROM whole WHERE id = 1;
-- error: column v: '1.5' does not fit int exactly

-- file: large/f
--| 1
--| 2,300
CREATE EXTERNAL TABLE large (id int, v tinyint) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/large';
DELETE FROM large WHERE id = 1;
-- error: is no tinyint

-- file: single/f
--| 1
--| 2,16777217
CREATE EXTERNAL TABLE single (id int, v float) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/single';
DELETE FROM single WHERE id = 1;
-- error: column v: '16777217' does not fit float exactly

-- file: digits/f
--| 1
--| 2,9007199254740993
CREATE EXTERNAL TABLE digits (id int, v double) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/digits';
DELETE FROM digits WHERE id = 1;
-- error: column v: '9007199254740993' does not fit double exactly

-- file: daily/f
--| 1
--| 2,2020-01-03 08:05:00
CREATE EXTERNAL TABLE daily (id int, v date) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/daily';
DELETE FROM daily WHERE id = 1;
-- error: column v: '2020-01-03 08:05:00' does not fit date exactly

-- file: fine/f
--| 1
--| 2,2020-01-03 08:05:00.1234567891
CREATE EXTERNAL TABLE fine (id int, v timestamp) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/fine';
DELETE FROM fine WHERE id = 1;
-- error: column v: '2020-01-03 08:05:00.1234567891' does not fit timestamp exactly

-- file: inside/f
--| 1
--| 2,1\0022.5
CREATE EXTERNAL TABLE inside (id int, v array<decimal(3,0)>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/inside';
DELETE FROM inside WHERE id = 1;
-- error: '2.5' does not fit

-- file: fields/f
--| 1
--| 2,1\0022
CREATE EXTERNAL TABLE fields (id int, v struct<a:int>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/fields';
DELETE FROM fields WHERE id = 1;
-- error: has more fields than the struct

-- file: twice/f
--| 1
--| 2,a\0031\002a\0032
CREATE EXTERNAL TABLE twice (id int, v map<string,int>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/twice';
DELETE FROM twice WHERE id = 1;
-- error: occurs twice

-- Another spelling of the same value is no loss, nor is a short line or a delimiter at its end.
-- file: spelt/f
--| 1
--| 2,+07,1.50,0.10000000000000001,1e3,TRUE,2020-01-03 00:00:00,ab  ,
--| 3,,NULL
CREATE EXTERNAL TABLE spelt (id int, n int, d decimal(4,1), x double, f float, b boolean, day date, c char(2)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/spelt';
DELETE FROM spelt WHERE id = 1;
SELECT * FROM spelt;
--> 2|7|1.5|0.1|1000.0|true|2020-01-03|ab
--> 3|NULL|NULL|NULL|NULL|NULL|NULL|NULL

-- file: titled/f
--| Exported in May
--| 1
--| 2
CREATE EXTERNAL TABLE titled (id int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/titled' TBLPROPERTIES ('skip.header.line.count'='1');
-- file: titled/g
--| Exported in June
--| 1
--| 3
DELETE FROM titled WHERE id = 1;
-- error: the header line 'Exported in June'

-- file: summed/f
--| 1
--| 2
--| total 3
CREATE EXTERNAL TABLE summed (id int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/summed' TBLPROPERTIES ('skip.footer.line.count'='1');
DELETE FROM summed WHERE id = 1;
-- error: the footer line 'total 3'

-- file: named/f
--| "ID","Name"
--| 1,a
--| 2,b
CREATE EXTERNAL TABLE named (id int, name string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/named' TBLPROPERTIES ('skip.header.line.count'='1');
DELETE FROM named WHERE id = 1;
SELECT * FROM named;
--> 2|b

-- file: gbk/f
--| 1,a
--| 2,\377
CREATE EXTERNAL TABLE gbk (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/gbk' TBLPROPERTIES ('serialization.encoding'='GBK');
DELETE FROM gbk WHERE id = 1;
-- error: is not valid in the table's encoding

-- A UTF-8 table writes any bytes back as they were.
-- file: latin/f
--| 1,a
--| 2,\351
CREATE EXTERNAL TABLE latin (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/latin';
DELETE FROM latin WHERE id = 1;
SELECT hex(s) FROM latin;
--> E9

-- file: quoted/f
--| 1,a
--| 2,"b,c",d
CREATE EXTERNAL TABLE quoted (id int, s string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '${dir}/quoted';
DELETE FROM quoted WHERE id = 1;
-- error: has 3 fields

-- file: j/f
--| {"id":1}
--| {"id":2,"email":"b@x"}
CREATE EXTERNAL TABLE j (id int, who struct<name:string>, raw string) STORED AS JSONFILE LOCATION '${dir}/j';
DELETE FROM j WHERE id = 1;
-- error: line 2: the key '"email"' is not declared
-- file: j/f
--| {"id":1}
--| {"id":2,"who":{"name":"b","age":3}}
DELETE FROM j WHERE id = 1;
-- error: column who: the key '"age"' is not declared
-- file: j/f
--| {"id":1}
--| {"id":2,"ID":3}
DELETE FROM j WHERE id = 1;
-- error: occurs twice
-- file: j/f
--| {"id":1}
--| {"id":2,"raw":{"a":1}}
DELETE FROM j WHERE id = 1;
-- error: are not declared
-- file: j/f
--| {"id":1}
--| {"id":2,"who":7}
DELETE FROM j WHERE id = 1;
-- error: column who
-- file: j/f
--| {"id":1,"raw":"\\ud83d\\ude00 \\\\ud83d"}
--| {"id":2,"raw":"cut \\ud83d"}
DELETE FROM j WHERE id = 1;
-- error: has half of a surrogate pair
DELETE FROM j WHERE id = 2;
TRUNCATE TABLE j FORCE;
ALTER TABLE j SET SERDEPROPERTIES ('ignore.malformed.json'='true');
-- file: j/f
--| {"id":1}
--| {"id":2,
DELETE FROM j WHERE id = 1;
-- error: line 2
-- file: j/f
--| {"id":1,"email":"a@x"}
--| { "who": {"NAME": "b"}, "id": 2 }
DELETE FROM j WHERE id = 1;
SELECT * FROM j;
--> 2|{"name":"b"}|NULL

-- file: log/f
--| 1 a
--| no match
CREATE EXTERNAL TABLE log (id int, s string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES ('input.regex'='([0-9]) ([a-z]).*', 'output.format.string'='%1$s %2$s') LOCATION '${dir}/log';
DELETE FROM log WHERE id = 1;
-- error: does not match input.regex
-- file: log/f
--| 1 a
--| 2 b and more
DELETE FROM log WHERE id = 1;
-- error: does not give back all of '2 b and more'
-- file: log/f
--| 1 a
--| 2 b
DELETE FROM log WHERE id = 1;
SELECT * FROM log;
--> 2|b

-- One record, whose key is "k" and whose value ends with the line.
-- file: keyed/f
--| SEQ\006\031org.apache.hadoop.io.Text\031org.apache.hadoop.io.Text\000\000\000\000\000\0000123456789abcdef\000\000\000\007\000\000\000\002\001k\0041,a
CREATE EXTERNAL TABLE keyed (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS SEQUENCEFILE LOCATION '${dir}/keyed';
UPDATE keyed SET s = 'b';
-- error: the records have keys

CREATE EXTERNAL TABLE packed (id int, n bigint) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe' STORED AS SEQUENCEFILE LOCATION '${dir}/packed';
INSERT INTO packed VALUES (1, 1), (2, 5000000000);
CREATE EXTERNAL TABLE packed__short (id int) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe' STORED AS SEQUENCEFILE LOCATION '${dir}/packed';
DELETE FROM packed__short WHERE id = 1;
-- error: more than the 1 declared fields
CREATE EXTERNAL TABLE packed__narrow (id int, n int) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe' STORED AS SEQUENCEFILE LOCATION '${dir}/packed';
DELETE FROM packed__narrow WHERE id = 1;
-- error: 5000000000 does not fit int
