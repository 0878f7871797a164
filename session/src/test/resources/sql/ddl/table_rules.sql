-- An immutable table takes rows only where it has none.
-- file: more.txt
--| 9
CREATE TABLE sealed (n int) TBLPROPERTIES ('immutable' = 'true');
INSERT INTO sealed SELECT 1 WHERE false;
INSERT INTO sealed VALUES (1);
INSERT INTO sealed VALUES (2);
-- error: non-empty immutable table
LOAD DATA LOCAL INPATH '${dir}/more.txt' INTO TABLE sealed;
-- error: non-empty immutable table
INSERT OVERWRITE TABLE sealed VALUES (3);
SELECT * FROM sealed;
--> 3
TRUNCATE TABLE sealed;
LOAD DATA LOCAL INPATH '${dir}/more.txt' INTO TABLE sealed;
SELECT * FROM sealed;
--> 9

CREATE TABLE days (n int) PARTITIONED BY (y int, d int) TBLPROPERTIES ('immutable' = 'TRUE');
INSERT INTO days VALUES (1, 1, 1);
INSERT INTO days PARTITION (y = 1, d = '01') VALUES (2);
-- error: non-empty immutable table
LOAD DATA LOCAL INPATH '${dir}/more.txt' INTO TABLE days PARTITION (y = 1, d = 1);
-- error: non-empty immutable table
ALTER TABLE days ADD PARTITION (y = 1, d = 2);
INSERT INTO days PARTITION (y = 1, d = 2) VALUES (3);
-- As in Hive, all partitions that a dynamic insert could reach must be empty.
INSERT INTO days PARTITION (y = 1, d) VALUES (4, 3);
-- error: Name a new partition
INSERT INTO days VALUES (4, 3, 3);
-- error: Name a new partition
INSERT INTO days PARTITION (y = 2, d) VALUES (5, 1);
-- differs: Hive fails at this
FROM sealed INSERT INTO days PARTITION (y = 3, d = 1) SELECT n INSERT INTO sealed SELECT n;
-- error: non-empty immutable table
SELECT * FROM days;
--> 1|1|1
--> 3|1|2
--> 5|2|1

-- Default properties go to each new table, and yield to the statement's own.
SET hive.table.parameters.default=team=ads,tier=a=b,stray;
CREATE TABLE own (n int) TBLPROPERTIES ('team' = 'web');
SHOW TBLPROPERTIES own;
-- contains: team|web
-- contains: tier|a=b
-- lacks: stray
CREATE TABLE made AS SELECT 1 n;
SHOW TBLPROPERTIES made('team');
--> team|ads
CREATE TABLE alike LIKE own;
SHOW TBLPROPERTIES alike('team');
--> team|ads
CREATE VIEW seen AS SELECT 1 n;
SHOW TBLPROPERTIES seen;
-- lacks: team
SET hive.ddl.createtablelike.properties.whitelist=team;
CREATE TABLE twin LIKE own;
SHOW TBLPROPERTIES twin('team');
--> team|web

-- Constraints on partition keys hold for rows, and for partitions that a statement names.
CREATE TABLE sales (n int, CHECK (n <= shop)) PARTITIONED BY (region string NOT NULL, shop int DEFAULT 7 CHECK (shop > 0));
INSERT INTO sales (n, region) VALUES (1, 'north');
INSERT INTO sales VALUES (1, NULL, 1);
-- error: sales.region is NOT NULL
INSERT INTO sales VALUES (1, '', 1);
-- error: sales.region is NOT NULL
INSERT INTO sales PARTITION (region = 'south', shop = 0) VALUES (0);
-- error: CHECK (shop > 0)
INSERT INTO sales VALUES (5, 'south', 2);
-- error: CHECK (n <= shop)
ALTER TABLE sales ADD PARTITION (region = 'south', shop = -1);
-- error: breaks the constraint
ALTER TABLE sales PARTITION (region = 'north', shop = 7) RENAME TO PARTITION (region = 'north', shop = 0);
-- error: breaks the constraint
LOAD DATA LOCAL INPATH '${dir}/more.txt' INTO TABLE sales PARTITION (region = 'south', shop = 0);
-- error: breaks the constraint
CREATE TABLE loose LIKE sales;
INSERT INTO loose VALUES (1, NULL, 3);
ALTER TABLE sales EXCHANGE PARTITION (region = '__HIVE_DEFAULT_PARTITION__', shop = 3) WITH TABLE loose;
-- error: breaks the constraint
ALTER TABLE sales ADD PARTITION (region = 'south', shop = 1);
ALTER TABLE sales ADD COLUMNS (note string);
SELECT * FROM sales;
--> 1|NULL|north|7
SHOW CREATE TABLE sales;
-- contains: `region` string CONSTRAINT `not_null_1` NOT NULL
