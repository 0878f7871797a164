-- file: loose/a
--| {'id':1,'s':'it\\'s "x" }','a':['p,q','] r']}
--| {id = 0x1F; s => two words ; a:[x,,NULL,],}
--| {"id":3,"s":null,"a":"lone"} // checked
--| [4, "by position", ""]
--| {"id":5,"s":{'Inner': 'A b', "List": ["K"]}}
CREATE EXTERNAL TABLE loose (id int, s string, a array<string>)
ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe' LOCATION '${dir}/loose';
-- differs: Hive fails at this
SELECT * FROM loose;
--> 1|it's "x" }|["p,q","] r"]
--> 31|two words|["x",null,null]
--> 3|NULL|["lone"]
--> 4|by position|NULL
--> 5|{"inner":"A b","list":["K"]}|NULL
-- warning: has text after its JSON value

-- An array of the rows' objects is not taken for one row.
-- file: loose/b
--| [{"id":6},{"id":7}]
SELECT * FROM loose;
-- error: jq -c

-- file: nested/a
--| {"m":{"ÉtÉ":{"Up":1}},"p":[1,2],"l":{"X":3},"u":"7"}
--| {"m":"","p":{"Y":5},"l":[{"x":4}],"u":"seven"}
--| {"u":[1]}
--| {"u":{"2":"8"}}
CREATE EXTERNAL TABLE nested (m map<string,map<string,int>>, p struct<x:int,y:int>, l array<struct<x:int>>, u uniontype<int,array<int>,string>)
ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe' LOCATION '${dir}/nested';
SELECT * FROM nested;
--> {"été":{"up":1}}|{"x":1,"y":2}|[{"x":3}]|{0:7}
--> NULL|{"x":null,"y":5}|[{"x":4}]|{2:"seven"}
--> NULL|NULL|NULL|{1:[1]}
--> NULL|NULL|NULL|{2:"8"}
ALTER TABLE nested SET SERDEPROPERTIES ('case.insensitive'='false');
SELECT m, l FROM nested WHERE m IS NOT NULL;
--> {"ÉtÉ":{"Up":1}}|[{"x":null}]

-- Times are in UTC, whatever the session's zone is.
-- file: times/a
--| {"t":"2021-03-04T05:06:07Z"}
--| {"t":"2021-03-04T00:06:07.5-0500"}
--| {"t":"2021-03-04 05:06:07"}
--| {"t":1614834367}
--| {"t":"1614834367123"}
--| {"t":1614834367.75}
--| {"t":1614834367123456}
--| {"t":"04/03/2021 13:06 +0800"}
SET hive.local.time.zone=Asia/Tokyo;
CREATE EXTERNAL TABLE times (t timestamp) ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe' LOCATION '${dir}/times';
SELECT * FROM times;
--> 2021-03-04 05:06:07
--> 2021-03-04 05:06:07.5
--> 2021-03-04 05:06:07
--> 2021-03-04 05:06:07
--> 2021-03-04 05:06:07.123
--> 2021-03-04 05:06:07.75
--> NULL
--> NULL
-- warning: 2 values could not be read
ALTER TABLE times SET SERDEPROPERTIES ('timestamp.formats'='dd/MM/yyyy HH:mm Z');
SELECT min(t), count(t) FROM times;
--> 2021-03-04 05:06:00|7
-- warning: 1 value could not be read

-- file: keys/a
--| {"a.b":1,"Tag":"up\\"","tag":"down","s":{"c.d":2,"From":"x"},"new":3,"old":4}
--| {"a_b":5,"a.b":6,"tag":"only","old":7}
CREATE EXTERNAL TABLE keyed (a_b int, bigTag string, again string, tag string, s struct<c_d:int,origin:string>, n int)
ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe'
WITH SERDEPROPERTIES ('dots.in.keys'='true', 'case.insensitive'='false', 'mapping.bigTag'='Tag', 'mapping.again'='Tag',
  'mapping.origin'='From', 'mapping.n'='old|new')
LOCATION '${dir}/keys';
SELECT * FROM keyed;
--> 1|up"|up"|down|{"c_d":2,"origin":"x"}|3
--> 5|NULL|NULL|only|NULL|7

-- Mappings apply to what is written too, at any depth.
CREATE TABLE written (firstName string, s struct<origin:string>) ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe'
WITH SERDEPROPERTIES ('mapping.firstName'='first-name', 'mapping.origin'='from');
INSERT INTO written SELECT 'Ida', named_struct('origin', 'Oslo');
CREATE EXTERNAL TABLE raw (line string) LOCATION '${hiveconf:hive.metastore.warehouse.dir}/written';
SELECT * FROM raw;
--> {"first-name":"Ida","s":{"from":"Oslo"}}

-- Files that were written while those mappings were ignored still read.
INSERT INTO raw VALUES ('{"firstname":"Per","s":{"origin":"Bodø"}}');
SELECT * FROM written;
--> Ida|{"origin":"Oslo"}
--> Per|{"origin":"Bodø"}
