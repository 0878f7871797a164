CREATE TABLE a (x int);
CREATE TABLE b (x bigint);
INSERT INTO a VALUES (1), (1), (1), (2), (NULL), (NULL);
INSERT INTO b VALUES (1), (1), (3), (NULL);

SELECT x FROM a UNION SELECT x FROM b ORDER BY x DESC LIMIT 3;
-- ordered
--> NULL
--> 3
--> 2

SELECT x FROM a INTERSECT SELECT x FROM b;
--> 1
--> NULL

SELECT x FROM a INTERSECT ALL SELECT x FROM b;
--> 1
--> 1
--> NULL

SELECT x FROM a MINUS SELECT x FROM b;
--> 2

SELECT x FROM a EXCEPT ALL SELECT x FROM b EXCEPT ALL SELECT 2;
--> 1
--> NULL

-- The operators bind equally, from the left.
SELECT 1 UNION ALL SELECT 2 INTERSECT SELECT 2;
--> 2

(SELECT x FROM a ORDER BY x LIMIT 1) UNION ALL SELECT 0.5;
-- differs: Hive sorts NULL first in this branch
--> 1.0
--> 0.5

SELECT x FROM a UNION ALL SELECT x, x FROM b;
-- error: has 2 columns, and the first has 1

SELECT x FROM a LIMIT 1 UNION ALL SELECT x FROM b;
-- error: Put the earlier query in brackets
