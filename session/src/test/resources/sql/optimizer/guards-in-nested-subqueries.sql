-- modes: default, parallel, spilling

-- The correlated condition guards the subquery that follows it, once predicate pushdown has put it first.
CREATE TABLE a (k int, x int);
INSERT INTO a VALUES (1, 1), (2, 2), (3, 2000000000);
CREATE TABLE good (k int, y int);
INSERT INTO good VALUES (1, 1000), (2, 5);

SELECT k FROM good g WHERE EXISTS (SELECT 1 FROM a WHERE a.k = g.k AND x * 1000 IN (SELECT y FROM good));
--> 1
SELECT k FROM good g WHERE EXISTS (SELECT 1 FROM a WHERE a.k = g.k AND (SELECT count(*) FROM good WHERE y < x * 1000) = 2);
--> 2
