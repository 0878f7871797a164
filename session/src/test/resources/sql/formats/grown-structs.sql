-- formats: orc, parquet, avro, sequencefile, rcfile, jsonfile

CREATE TABLE t (s struct<a:int,deep:struct<x:string>>, l array<struct<a:int>>, m map<string,struct<a:int>>, z int)
PARTITIONED BY (p int);
INSERT INTO t
SELECT named_struct('a', 1, 'deep', named_struct('x', 'u')), array(named_struct('a', 2), named_struct('a', 3)),
       map('k', named_struct('a', 4)), 5, 1;

ALTER TABLE t CHANGE s s struct<a:bigint,deep:struct<x:string,y:date>,b:string>;
ALTER TABLE t CHANGE l l array<struct<a:int,b:array<int>>>;
ALTER TABLE t CHANGE m m map<string,struct<a:int,b:int>>;
SELECT * FROM t;
--> {"a":1,"deep":{"x":"u","y":null},"b":null}|[{"a":2,"b":null},{"a":3,"b":null}]|{"k":{"a":4,"b":null}}|5|1

SELECT s.deep.x, s.deep.y, s.b, l[1].a, m['k'].b FROM t WHERE s.a = 1;
--> u|NULL|NULL|3|NULL

-- A struct may lose its last field too.
ALTER TABLE t CHANGE s s struct<a:bigint>;
SELECT s, z FROM t;
--> {"a":1}|5
