-- Arithmetic in a view or a subquery does not fail for a row that the outer query drops.
CREATE TABLE events (id int, seconds int, big bigint);
INSERT INTO events VALUES (1, 1, 1), (2, 2000000000, 9000000000), (3, 3, 3), (4, NULL, NULL);
CREATE TABLE users (id int, kind string, since int);
INSERT INTO users VALUES (1, 'a', 500), (1, 'b', 1000), (3, 'a', 5000), (4, 'a', 0), (7, 'a', 0), (8, 'b', 0), (9, 'b', 0);
CREATE VIEW timed AS
SELECT id, seconds * 1000 AS millis, coalesce(seconds, 0) * 1000 + 1 AS filled, CAST(big AS int) AS small FROM events;
CREATE VIEW later AS SELECT id, millis + 1 AS millis FROM timed;

SELECT u.id, millis, small FROM users u JOIN timed t ON u.id = t.id AND kind = 'a';
--> 1|1000|1
--> 3|3000|3
--> 4|NULL|NULL
SELECT u.id, millis FROM users u JOIN later t ON u.id = t.id WHERE millis > 2000;
--> 3|3001
SELECT u.id FROM users u, timed t WHERE u.id = t.id AND millis > since;
--> 1
SELECT u.id, millis, filled FROM users u LEFT JOIN timed t ON u.id = t.id WHERE kind = 'a';
--> 1|1000|1001
--> 3|3000|3001
--> 4|NULL|1
--> 7|NULL|NULL
SELECT u.id, filled FROM timed t RIGHT JOIN users u ON u.id = t.id AND filled > 1001 WHERE kind = 'a';
--> 1|NULL
--> 3|3001
--> 4|NULL
--> 7|NULL
SELECT t.id, u.id, filled FROM timed t FULL JOIN users u ON u.id = t.id WHERE kind = 'a' AND u.id > 3;
--> 4|4|1
--> NULL|7|NULL
SELECT id FROM timed WHERE id IN (SELECT id FROM users) AND millis > 2000;
--> 3
SELECT id FROM users u WHERE EXISTS (SELECT 1 FROM timed t WHERE t.id = u.id AND millis > 2000);
--> 3
SELECT u.id FROM users u LEFT SEMI JOIN timed t ON u.id = t.id AND millis > 2000;
--> 3
SELECT kind, sum(millis) FROM users u JOIN timed t ON u.id = t.id GROUP BY kind;
--> a|4000
--> b|1000
SELECT id, seconds * 1000 FROM events ORDER BY id DESC LIMIT 2;
-- ordered
--> 4|NULL
--> 3|3000

-- Keys and subqueries still find their columns.
SELECT t.id, kind FROM (SELECT * FROM timed WHERE id <> 2) t JOIN users u ON millis = since;
--> 1|b
SELECT id, (SELECT count(*) FROM users WHERE since > millis) FROM timed WHERE id <> 2 AND filled > 1 ORDER BY filled LIMIT 1;
--> 1|1

-- A row that stays still fails.
SELECT millis FROM timed t LEFT JOIN users u ON u.id = t.id;
-- error: Overflow in seconds * 1000
SELECT t.id FROM timed t JOIN users u ON u.id = t.id + 1 WHERE small > 0;
-- error: Overflow in CAST(big AS int)
