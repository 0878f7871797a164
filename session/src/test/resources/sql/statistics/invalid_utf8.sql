-- Strings that are not UTF-8 give the same answers after ANALYZE as before.

CREATE TABLE names AS SELECT cast(unhex(bytes) AS string) AS name
FROM (SELECT explode(array('41FE', '41FF', '41FF', 'C0'))  AS bytes) spelt;
INSERT INTO names VALUES ('B');
ANALYZE TABLE names COMPUTE STATISTICS FOR COLUMNS;

SELECT count(DISTINCT name) FROM names;
--> 4

SELECT hex(min(name)), hex(max(name)) FROM names;
--> 41FE|C0

SELECT hex(name), count(*) FROM names GROUP BY name;
--> 41FE|1
--> 41FF|2
--> 42|1
--> C0|1

SELECT count(*) FROM names WHERE hex(name) = '41FF';
--> 2
