CREATE TABLE o (k int, v int);
INSERT INTO o VALUES (1, 10), (2, 20), (3, NULL), (NULL, 40);
CREATE TABLE i (k int, v int);
INSERT INTO i VALUES (1, 10), (1, 11), (2, NULL), (NULL, 40), (9, 1), (9, 2);

-- An aggregate over no rows still has a row.
SELECT k, (SELECT count(*) FROM i WHERE i.k = o.k), (SELECT coalesce(max(v), -1) + o.v FROM i WHERE i.k = o.k) FROM o;
-- differs: Hive fails at this
--> 1|2|21
--> 2|1|19
--> 3|0|NULL
--> NULL|0|39

SELECT k FROM o WHERE (SELECT count(v) FROM i WHERE i.k = o.k) = 0;
--> 2
--> 3
--> NULL

SELECT k, (SELECT count(*) FROM i WHERE i.k = o.k HAVING count(*) < 2) FROM o;
-- differs: Hive fails at this
--> 1|NULL
--> 2|1
--> 3|0
--> NULL|0

SELECT k, (SELECT count(*) FROM i WHERE i.k = o.k GROUP BY i.k) FROM o;
--> 1|2
--> 2|1
--> 3|NULL
--> NULL|NULL

SELECT k, (SELECT count(*) FROM i WHERE i.k < o.k OR o.k IS NULL) FROM o;
-- differs: Hive loses the matches of a NULL outer value
--> 1|0
--> 2|2
--> 3|3
--> NULL|6

-- Several rows are an error only for a key that is asked for.
SELECT k, (SELECT v FROM i WHERE i.k = o.k) FROM o WHERE k > 1;
-- differs: Hive fails at this
--> 2|NULL
--> 3|NULL

SELECT k, (SELECT v FROM i WHERE i.k = o.k) FROM o;
-- error: row

SELECT (SELECT v FROM i WHERE k = 9) FROM o;
-- error: row

SELECT k, (SELECT v FROM i WHERE i.k >= o.k ORDER BY v DESC NULLS LAST LIMIT 1) FROM o;
-- differs: Hive applies the LIMIT to all outer rows together
--> 1|11
--> 2|2
--> 3|2
--> NULL|NULL

-- IN has three values.
SELECT k, v IN (SELECT v FROM i WHERE i.k = o.k), v IN (SELECT v FROM i), v IN (SELECT v FROM i WHERE k = 9) FROM o;
--> 1|true|true|false
--> 2|NULL|NULL|false
--> 3|false|NULL|NULL
--> NULL|false|true|false

SELECT k FROM o WHERE v NOT IN (SELECT v FROM i);

SELECT k FROM o WHERE v NOT IN (SELECT v FROM i WHERE k = 1);
--> 2
--> NULL

SELECT count(*) FROM o WHERE v NOT IN (SELECT v FROM i WHERE k = 7);
--> 4

SELECT k, (k, v) IN (SELECT k, v FROM i WHERE k < 9) FROM o;
-- differs: Hive fails at this
--> 1|true
--> 2|NULL
--> 3|false
--> NULL|NULL

SELECT k, v > ALL (SELECT v FROM i WHERE k = 1), v < ANY (SELECT v FROM i WHERE k < 9) FROM o;
--> 1|false|true
--> 2|true|NULL
--> 3|NULL|NULL
--> NULL|true|NULL

-- Two levels down, and through a union.
SELECT k FROM o WHERE EXISTS (SELECT 1 FROM i WHERE i.k = 9 AND EXISTS (SELECT 1 FROM i j WHERE j.k = i.v AND j.v = o.v));
-- differs: Hive fails at this
--> 1

SELECT k, (SELECT sum(v) FROM (SELECT v FROM i WHERE i.k = o.k UNION ALL SELECT o.v) u) FROM o;
-- differs: Hive fails at this
--> 1|31
--> 2|20
--> 3|NULL
--> NULL|40
