CREATE TABLE acct (id int, total int DEFAULT 100) PARTITIONED BY (p string);
INSERT INTO acct VALUES (1, 10, 'a'), (2, 20, 'a'), (3, 30, 'b'), (NULL, 40, 'b');

UPDATE acct SET total = total + (SELECT min(id) FROM acct) WHERE id IN (SELECT 2);
-- differs: Hive fails at this
DELETE FROM acct WHERE id > 2;
SELECT * FROM acct;
--> 1|10|a
--> 2|21|a
--> NULL|40|b

MERGE INTO acct t USING (VALUES (1, 5), (2, 0), (7, 1), (8, 0), (9, -1)) s (id, n) ON t.id = s.id
WHEN MATCHED AND n = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET total = total + n
WHEN NOT MATCHED AND n > 0 THEN INSERT VALUES (id, n, 'c')
WHEN NOT MATCHED AND n = 0 THEN INSERT (p, id) VALUES ('a', id);

SELECT * FROM acct;
--> 1|15|a
--> 8|100|a
--> NULL|40|b
--> 7|1|c

MERGE INTO acct t USING (VALUES (1), (1)) s (id) ON t.id = s.id WHEN MATCHED THEN DELETE;
-- error: matches more than one row

UPDATE acct SET p = 'z';
-- error: cannot be updated

SELECT count(*) FROM acct;
--> 4
