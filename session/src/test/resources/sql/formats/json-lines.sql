-- Objects can stand end to end, and a comma can follow each.
-- file: joined/a
--| {"id":1,"s":"}{"}{"id":2,"s":"b"} {"id":3},{"id":4}
--| {"id":5},
--| {"id":6} ,\r
CREATE EXTERNAL TABLE joined (id int, s string) STORED AS JSONFILE LOCATION '${dir}/joined';
SELECT * FROM joined;
-- differs: Hive reads only the first object of a line
--> 1|}{
--> 2|b
--> 3|NULL
--> 4|NULL
--> 5|NULL
--> 6|NULL
SELECT count(*) FROM joined;
-- differs: Hive reads only the first object of a line
--> 6

-- file: joined/b
--| {"id":7}{"id":8
SELECT count(*) FROM joined;
-- error: is not one whole JSON object
ALTER TABLE joined SET SERDEPROPERTIES ('ignore.malformed.json'='true');
SELECT count(*), count(id), max(id) FROM joined;
-- differs: Hive reads only the first object of a line
--> 8|7|7
-- warning: is not one whole JSON object

-- Hive's SerDe has none of OpenX's leniency, and keeps the case of map keys.
-- file: strict/a
--| {"m":{"Key":1}}
CREATE EXTERNAL TABLE strict (m map<string,int>) STORED AS JSONFILE LOCATION '${dir}/strict';
SELECT * FROM strict;
--> {"Key":1}
-- file: strict/b
--| {'m':{}}
SELECT * FROM strict;
-- error: is not one whole JSON object

-- A rewrite keeps the other objects of a line.
-- file: changed/a
--| {"id":1}{"id":2},{"id":3}
CREATE TABLE changed (id int) STORED AS JSONFILE LOCATION '${dir}/changed';
DELETE FROM changed WHERE id = 2;
-- differs: Hive fails at this
SELECT * FROM changed;
--> 1
--> 3
-- file: changed/b
--| {"id":4}{"id":5,"other":true}
DELETE FROM changed WHERE id = 4;
-- error: is not declared
