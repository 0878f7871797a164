CREATE TABLE staff (name string, team int, pay int);
CREATE TABLE teams (id int);
INSERT INTO staff VALUES ('ann', 1, 10), ('bob', 1, 20), ('cy', 2, 30), ('di', NULL, 40);
INSERT INTO teams VALUES (1), (2), (3);

SELECT id, (SELECT count(*) FROM staff WHERE team = id), id IN (SELECT team FROM staff) FROM teams;
--> 1|2|true
--> 2|1|true
--> 3|0|NULL

SELECT id FROM teams WHERE id NOT IN (SELECT team FROM staff);

SELECT id FROM teams t WHERE NOT EXISTS (SELECT 1 FROM staff s WHERE s.team = t.id);
--> 3

SELECT name FROM staff WHERE pay > ALL (SELECT pay FROM staff WHERE team = 1);
--> cy
--> di

SELECT name FROM staff WHERE pay < ANY (SELECT pay FROM staff WHERE team = 1);
--> ann

SELECT name FROM staff WHERE (team, pay) IN (SELECT team, max(pay) FROM staff GROUP BY team);
-- differs: Hive fails at this
--> bob
--> cy

SELECT team FROM staff s GROUP BY team HAVING count(*) > (SELECT count(*) FROM teams WHERE id = s.team) AND team > 0;
--> 1

SELECT ((SELECT max(id) FROM teams) + 1) * 2;
--> 8

SELECT (SELECT id FROM teams);
-- error: more than one row

SELECT (SELECT name, pay FROM staff);
-- error: must give one column

SELECT team FROM staff s GROUP BY team HAVING EXISTS (SELECT 1 FROM teams WHERE id * 10 = max(s.pay));
-- differs: Hive fails at this
--> 1
--> 2

SELECT id, (SELECT count(*) FROM staff WHERE team = t.id) FROM teams t WHERE id < 2 GROUP BY id WITH ROLLUP;
-- differs: Hive loses the total row
--> 1|2
--> NULL|0
