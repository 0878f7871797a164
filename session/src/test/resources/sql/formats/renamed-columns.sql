-- formats: parquet, orc, avro

-- Files that name their columns, written before and after the names changed. Text goes by position and agrees.
CREATE TABLE plain (id int, a string, b string);
INSERT INTO plain VALUES (1, 'a1', 'b1');
ANALYZE TABLE plain COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE plain CHANGE a x string;
INSERT INTO plain VALUES (2, 'a2', 'b2');
SELECT id, x, b FROM plain;
--> 1|a1|b1
--> 2|a2|b2

-- Renamed twice, which swaps the two names.
ALTER TABLE plain CHANGE b a string;
ALTER TABLE plain CHANGE x b string;
INSERT INTO plain VALUES (3, 'a3', 'b3');
SELECT id, b, a FROM plain;
--> 1|a1|b1
--> 2|a2|b2
--> 3|a3|b3

SELECT min(a), max(a), min(b), max(b) FROM plain;
--> b1|b3|a1|a3

SELECT id FROM plain WHERE b = 'a1';
--> 1

ANALYZE TABLE plain COMPUTE STATISTICS FOR COLUMNS;

-- A new column takes an old name.
ALTER TABLE plain CHANGE a `c, d=e;` string;
ALTER TABLE plain CHANGE `c, d=e;` c string;
ALTER TABLE plain ADD COLUMNS (a string);
INSERT INTO plain VALUES (4, 'a4', 'b4', 'new');
SELECT id, b, c, a FROM plain;
--> 1|a1|b1|NULL
--> 2|a2|b2|NULL
--> 3|a3|b3|NULL
--> 4|a4|b4|new

SELECT count(a), count(c), max(c) FROM plain;
--> 1|4|b4

UPDATE plain SET a = 'set' WHERE id = 1;
-- differs: Hive fails at this
SELECT id, b, c, a FROM plain WHERE id < 3;
--> 1|a1|b1|set
--> 2|a2|b2|NULL

CREATE TABLE parts (a string, b int) PARTITIONED BY (p int);
INSERT INTO parts VALUES ('a1', 1, 1), ('a2', 2, 2);
ANALYZE TABLE parts COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE parts CHANGE a x string;
ALTER TABLE parts CHANGE b a int;
ALTER TABLE parts CHANGE x b string;
INSERT INTO parts VALUES ('a3', 3, 2), ('a4', 4, 3);
SELECT b, a, p FROM parts;
--> a1|1|1
--> a2|2|2
--> a3|3|2
--> a4|4|3

SELECT min(a), min(b) FROM parts;
--> 1|a1

ALTER TABLE parts CHANGE a n bigint CASCADE;
ALTER TABLE parts ADD COLUMNS (a int) CASCADE;
SELECT b, n, a, p FROM parts;
--> a1|1|NULL|1
--> a2|2|NULL|2
--> a3|3|NULL|2
--> a4|4|NULL|3
