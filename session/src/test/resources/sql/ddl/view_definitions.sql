-- SHOW CREATE TABLE prints a view's query so that it reads the same tables from any database.

CREATE DATABASE farm;
USE farm;
CREATE TABLE cows (id int, name string, size struct<kg:int>);
CREATE TABLE milk (id int, litres int);

CREATE VIEW named AS select Name, size.kg AS Kg from cows c where id > 1 order by name;
SHOW CREATE TABLE named;
-- differs: Hive qualifies other names
--> CREATE VIEW `farm`.`named` AS select `c`.`name`, `c`.`size`.kg AS `Kg` from `farm`.`cows` `c` where `c`.`id` > 1 order by name

-- A star stands for the columns that there were.
CREATE VIEW yields AS select * from milk;
ALTER TABLE milk ADD COLUMNS (fat int);
USE default;
SHOW CREATE TABLE farm.yields;
--> CREATE VIEW `farm`.`yields` AS select `milk`.`id`, `milk`.`litres` from `farm`.`milk`

-- Subqueries and views are qualified too, and a WITH query is not.
USE farm;
CREATE VIEW default.best (cow) AS with top as (select id from yields) select name from cows join top using (id)
    where exists (select 1 from `farm.milk` where litres > size.kg);
-- differs: Hive fails at this
SHOW CREATE TABLE default.best;
-- ordered
--> CREATE VIEW `default`.`best` AS SELECT `name` AS `cow` FROM (with top as (select `yields`.`id` from `farm`.`yields`) select `cows`.`name` from `farm`.`cows` join top using (id)
-->     where exists (select 1 from `farm`.`milk` where `milk`.`litres` > `cows`.`size`.kg)) `best`

CREATE VIEW pairs (a, b COMMENT 'other') AS select * from (select 1 n) x, (select id n from cows) y;
SHOW CREATE TABLE pairs;
-- contains: `b` COMMENT 'other'
-- contains: AS select `x`.`n`, `y`.`n` from (select 1 `n`) `x`, (select `cows`.`id` `n` from `farm`.`cows`) `y`

CREATE VIEW both_ AS select y.* from yields y union all select id, fat from milk order by id;
SHOW CREATE TABLE both_;
--> CREATE VIEW `farm`.`both_` AS select `y`.`id`, `y`.`litres` from `farm`.`yields` `y` union all select `milk`.`id`, `milk`.`fat` from `farm`.`milk` order by `id`

CREATE MATERIALIZED VIEW totals PARTITIONED ON (id) AS select id, sum(litres) total from milk group by id;
SHOW CREATE TABLE totals;
-- contains: AS SELECT `total` AS `total`, `id` AS `id` FROM (select `milk`.`id`, sum(`milk`.`litres`) `total` from `farm`.`milk` group by `milk`.`id`) `totals`

-- A query that no longer binds is printed as written, with its database.
DROP TABLE cows;
SHOW CREATE TABLE named;
-- contains: USE `farm`;
-- contains: from cows c
