-- As doubles, these two ids would be equal.
CREATE TABLE ids (id bigint);
INSERT INTO ids VALUES (9007199254740992), (9007199254740993), (2);

CREATE TABLE refs (ref string);
INSERT INTO refs VALUES ('9007199254740993'), (' 2.0'), ('2.5'), ('1e30'), ('9007199254740992.5'), ('x');

SELECT id, ref FROM ids JOIN refs ON id = ref;
-- differs: Hive compares as doubles
--> 9007199254740993|9007199254740993
--> 2| 2.0

SELECT id FROM ids WHERE id IN ('9007199254740993', '2.5');
--> 9007199254740993

SELECT ref, id = ref, id < ref, id <= ref, ref < id, id <> ref FROM ids, refs WHERE id = 9007199254740992;
-- differs: Hive compares as doubles
--> 9007199254740993|false|true|true|false|true
-->  2.0|false|false|false|true|true
--> 2.5|false|false|false|true|true
--> 1e30|false|true|true|false|true
--> 9007199254740992.5|false|true|true|false|true
--> x|NULL|NULL|NULL|NULL|NULL

SELECT id < '2.5', id > '1.5', id >= '2.5', id <=> 'x' FROM ids WHERE id = 2;
--> true|true|false|false

SELECT id FROM ids WHERE id IN (SELECT ref FROM refs);
-- differs: Hive compares as doubles
--> 9007199254740993
--> 2
