-- file: json/a.json
--| {"ID": 1, "name": "caf\\u00e9 \\"\\ud83d\\ude00\\"", "tags": ["a", null], "at": {"x": 1.5, "other": [{"}": 2}]}, "seen": {"3": true}}
--| 
--| { "tags" : [ ] , "id" : "2" , "name" : {"b": [1, " c"]} , "at" : null }
--| {"id": "three", "tags": "a"}
CREATE EXTERNAL TABLE events (id int, name string, tags array<string>, at struct<x:double,y:double>, seen map<int,boolean>)
ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe' LOCATION '${dir}/json';
-- differs: Hive fails at this

SELECT * FROM events;
--> 1|café "😀"|["a",null]|{"x":1.5,"y":null}|{3:true}
--> 2|{"b":[1," c"]}|[]|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL
-- warning: line 4, column id: 'three' is no int

-- file: cut/a.json
--| {"id": 1, "full name": "x"}
--| {"id": 2, "na
ALTER TABLE events SET LOCATION '${dir}/cut';
SELECT count(*) FROM events;
-- error: a.json, line 2

ALTER TABLE events SET SERDE 'org.openx.data.jsonserde.JsonSerDe'
WITH SERDEPROPERTIES ('ignore.malformed.json'='true', 'mapping.name'='full name');
SELECT id, name FROM events;
--> 1|x
--> NULL|NULL
-- warning: is not one whole JSON object
