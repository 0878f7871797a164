CREATE TABLE posts (id int, tags array<string>);
INSERT INTO posts SELECT 1, array('a', 'b') UNION ALL SELECT 2, NULL;
-- differs: Hive fails at this

SELECT id, tag FROM posts LATERAL VIEW OUTER explode(tags) v AS tag;
--> 1|a
--> 1|b
--> 2|NULL

SELECT p.*, col FROM posts LATERAL VIEW posexplode(tags) p LATERAL VIEW explode(array(id * 10)) q;
--> 0|a|10
--> 1|b|10

SELECT explode(tags) AS tag FROM posts ORDER BY tag DESC LIMIT 1;
--> b

SELECT n FROM posts, LATERAL TABLE(VALUES (id, 'x'), (-id, 'y')) AS v (n, s) WHERE id = 2;
--> 2
--> -2

SELECT id, explode(tags) FROM posts;
-- error: Use LATERAL VIEW

SELECT explode(tags) AS (a, b) FROM posts;
-- error: gives 1 columns, but 2 names

SELECT TRANSFORM (id, 'p', 'q') USING 'cat' AS (n int, s) FROM posts;
--> 1|p
--> 2|p
