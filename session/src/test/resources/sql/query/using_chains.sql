CREATE TABLE a (k int, j int, x string);
CREATE TABLE b (k int, j int, y string);
CREATE TABLE c (k int, j int, z string);
INSERT INTO a VALUES (1, 10, 'a1'), (2, 20, 'a2');
INSERT INTO b VALUES (2, 30, 'b2'), (3, 40, 'b3');
INSERT INTO c VALUES (1, 10, 'c1'), (2, 20, 'c2'), (3, 30, 'c3'), (4, 40, 'c4');

-- A later USING goes by the column that an earlier one merged.
SELECT x, y, z FROM a JOIN b USING (k) JOIN c USING (k);
--> a2|b2|c2
SELECT k, x, y, z FROM a LEFT JOIN b USING (k) LEFT JOIN c USING (k);
-- differs: Hive goes by b.k, and refuses a bare k
--> 1|a1|NULL|c1
--> 2|a2|b2|c2
SELECT k, x, y, z FROM a FULL JOIN b USING (k) FULL JOIN c USING (k);
-- differs: Hive goes by b.k, and refuses a bare k
--> 1|a1|NULL|c1
--> 2|a2|b2|c2
--> 3|NULL|b3|c3
--> 4|NULL|NULL|c4

-- Of several tables that have the column, the last is meant.
SELECT x, y, z FROM a JOIN b USING (k) JOIN c USING (j);
--> a2|b2|c3
SELECT x, y, z FROM b JOIN a USING (k) JOIN c USING (j);
--> a2|b2|c2
SELECT x, y, z FROM a LEFT JOIN b ON a.k = b.k LEFT JOIN c USING (k);
--> a1|NULL|NULL
--> a2|b2|c2
SELECT * FROM a JOIN b ON a.k = b.k RIGHT JOIN c USING (k, j) WHERE c.k = 1;
--> 1|10|NULL|NULL|c1
SELECT x, y, z, a.j, b.j FROM a JOIN b USING (k) FULL JOIN c USING (j) WHERE c.k > 2;
--> a2|b2|c3|20|30
--> NULL|NULL|c4|NULL|NULL
CREATE VIEW chained AS SELECT x, y, z FROM a JOIN b USING (k) JOIN c USING (j);
SELECT * FROM chained;
--> a2|b2|c3

SELECT * FROM (SELECT k, j AS k FROM a) twice JOIN c USING (k);
-- error: k
SELECT * FROM a JOIN b USING (k) JOIN c USING (x);
-- error: There is no column x
