CREATE DATABASE shop;
CREATE TABLE shop.items (id int, name string, size struct<w:int,h:int>, parts array<struct<n:string,k:int>>);
INSERT INTO shop.items SELECT 1, 'box', named_struct('w', 2, 'h', 3), array(named_struct('n', 'lid', 'k', 1), named_struct('n', 'wall', 'k', 4));

SELECT items.id, shop.items.name, size.w, items.size.h, parts.n, parts[1].k FROM shop.items;
-- differs: Hive fails at this
--> 1|box|2|3|["lid","wall"]|4

SELECT I.ID FROM `shop.items` i;
-- differs: Hive fails at this
--> 1

SELECT _c1 FROM (SELECT id, id + 1 FROM shop.items) t;
-- differs: Hive fails at this
--> 2

SELECT b FROM (SELECT id, name FROM shop.items) t (a, b);
-- differs: Hive fails at this
--> box

SELECT input__file__name LIKE '%/items/%' FROM shop.items;
--> true

SELECT nmae FROM shop.items;
-- error: Did you mean name?

SELECT size.d FROM shop.items;
-- error: There is no field d

SELECT id FROM shop.items a JOIN shop.items b ON a.id = b.id;
-- error: Write a.id or b.id

SELECT x.* FROM shop.items;
-- error: There is no table, alias or column x

SET hive.support.quoted.identifiers=none;
SELECT `(size|parts)?+.+` FROM shop.items;
--> 1|box

SET hive.support.quoted.identifiers=standard;
CREATE VIEW quoted AS SELECT "name" AS "the name" FROM shop.items;
SET hive.support.quoted.identifiers=column;
SELECT `the name`, "name" FROM quoted;
-- differs: Hive fails at this
--> box|name

-- A star in a view keeps the columns that it had.
CREATE TABLE growing (a int);
INSERT INTO growing VALUES (5);
CREATE VIEW snapshot AS SELECT * FROM growing;
ALTER TABLE growing ADD COLUMNS (b int);
SELECT * FROM snapshot;
--> 5

WITH later AS (SELECT a + 1 AS a FROM growing), growing AS (SELECT a * 2 AS a FROM default.growing)
SELECT x.a, y.a FROM later x, later y;
--> 11|11

CREATE TEMPORARY MACRO twice(x int) x * 2;
CREATE TEMPORARY MACRO four_times(x int) twice(twice(x));
SELECT four_times(a), twice(twice(1)) FROM growing;
--> 20|4

SELECT twice(1, 2);
-- error: takes 1 arguments, not 2
