-- A full join whose condition cannot hold keeps the rows of both sides, without trying each pair.
CREATE TABLE numbers AS SELECT n FROM (SELECT posexplode(split(space(49), ' ')) AS (n, blank)) t;
SELECT count(*), count(a.n), count(b.n) FROM numbers a FULL JOIN numbers b ON a.n = b.n AND 1 = 0;
--> 100|50|50
EXPLAIN SELECT a.n, b.n FROM numbers a FULL JOIN numbers b ON a.n = b.n AND 1 = 0;
-- contains: keys: null
