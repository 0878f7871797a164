-- Under IN, a text that cannot be converted matches nothing. Only a NULL makes the answer unknown.
CREATE TABLE seats (id int, big bigint, ratio double, price decimal(5,1), day date, label string);
INSERT INTO seats VALUES (1, 1, 1, 1, '2020-01-01', '1'), (2, 2, 2, 2, '2020-01-02', 'free'), (NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE taken (code string, seat int, hall int);
INSERT INTO taken VALUES ('1', 1, 1), ('n/a', 1, 1), ('', 1, 2), (NULL, NULL, 3);

SELECT id FROM seats WHERE id NOT IN ('n/a', '1');
--> 2
SELECT id, id IN ('n/a', '1'), big IN ('n/a', '1'), ratio IN ('', '1'), price IN ('n/a', '1') FROM seats;
--> 1|true|true|true|true
--> 2|false|false|false|false
--> NULL|NULL|NULL|NULL|NULL
SELECT id FROM seats WHERE id NOT IN ('n/a', '1', NULL);
SELECT id FROM seats WHERE id NOT IN ('n/a', CAST(NULL AS string));
SELECT id FROM seats WHERE id NOT IN ('n/a', 1, 2.5);
--> 2

SELECT id, id IN ('n/a', 'none'), id + 0 IN ('n/a', '1'), day IN ('n/a', '2020-01-01'), 2 IN (label, 7), `in`(id, 'n/a') FROM seats;
-- differs: Hive has these NULL, and takes NULL to be in no list of such texts
--> 1|false|true|true|false|false
--> 2|false|false|false|false|false
--> NULL|NULL|NULL|NULL|NULL|NULL
SELECT id, (id, big) IN (('n/a', 2), ('1', 1)) FROM seats;
-- differs: Hive has NULL for a row with such a text
--> 1|true
--> 2|false
--> NULL|NULL

-- Comparisons stay unknown, and so does a text on the left of a list.
SELECT id = 'n/a', id <> 'n/a', label IN (1, 3), id IN (CAST('n/a' AS int)) FROM seats WHERE id = 2;
--> NULL|NULL|NULL|NULL

-- Subqueries, with the text on either side.
SELECT id FROM seats WHERE id NOT IN (SELECT code FROM taken WHERE hall < 3);
--> 2
SELECT id FROM seats WHERE big NOT IN (SELECT code FROM taken WHERE hall < 3);
--> 2
SELECT id FROM seats WHERE price <> ALL (SELECT code FROM taken WHERE hall < 3);
--> 2
SELECT id FROM seats WHERE day NOT IN (SELECT code FROM taken WHERE hall < 3);
--> 1
--> 2
SELECT id FROM seats WHERE label NOT IN (SELECT seat FROM taken WHERE hall < 3);
--> 2
SELECT id FROM seats WHERE id NOT IN (SELECT code FROM taken);
SELECT id FROM seats WHERE label NOT IN (SELECT seat FROM taken);
SELECT id FROM seats WHERE id NOT IN (SELECT CAST(code AS int) FROM taken WHERE hall < 3);
SELECT id FROM seats WHERE CAST(label AS int) NOT IN (SELECT seat FROM taken WHERE hall < 3);
SELECT id, id IN (SELECT code FROM taken WHERE hall = 2) FROM seats;
--> 1|false
--> 2|false
--> NULL|NULL
SELECT id FROM seats WHERE id NOT IN (SELECT code FROM taken WHERE hall = id);
--> 2
--> NULL
SELECT id FROM seats WHERE id NOT IN (SELECT max(code) FROM taken WHERE hall = id);
-- differs: Hive fails while it runs this
--> 1
--> 2
SELECT id FROM seats WHERE (id, 1) NOT IN (SELECT code, hall FROM taken WHERE hall < 3);
-- differs: Hive takes only one column here
--> 2
SELECT 5 IN (SELECT code FROM taken WHERE hall < 3), 'n/a' IN (SELECT seat FROM taken WHERE hall < 3), 'n/a' IN (SELECT seat FROM taken);
--> false|false|NULL

-- Such a test is still a join's key.
EXPLAIN SELECT id FROM seats WHERE id IN (SELECT code FROM taken);
-- contains: CAST(code AS double)
