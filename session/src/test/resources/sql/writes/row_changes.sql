-- formats: all

CREATE TABLE stock (sku string, qty int) PARTITIONED BY (shop string);
INSERT INTO stock VALUES ('a', 1, 'north'), ('b', 2, 'north'), ('a', 3, 'south'), ('n', 4, NULL);
INSERT INTO stock VALUES ('c', NULL, 'north');

-- Only the file that holds the row is read again and replaced.
EXPLAIN ANALYZE UPDATE stock SET qty = 0 WHERE sku = 'b';
-- contains: files: 4
-- contains: files: 1
UPDATE stock SET qty = qty * 10 WHERE qty IN (2, 4);
-- differs: Hive fails at this
SELECT * FROM stock;
--> a|1|north
--> b|20|north
--> c|NULL|north
--> a|3|south
--> n|40|NULL

DELETE FROM stock WHERE qty < 5;
DELETE FROM stock WHERE sku = 'none';
SELECT * FROM stock;
--> b|20|north
--> c|NULL|north
--> n|40|NULL

CREATE TABLE delivery (sku string, qty int, shop string);
INSERT INTO delivery VALUES ('b', 5, 'north'), ('c', 0, 'north'), ('d', 7, 'east');
MERGE INTO stock s USING delivery d ON s.sku = d.sku AND s.shop = d.shop
WHEN MATCHED AND d.qty = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET qty = s.qty + d.qty
WHEN NOT MATCHED THEN INSERT VALUES (d.sku, d.qty, d.shop);
SELECT * FROM stock;
--> b|25|north
--> d|7|east
--> n|40|NULL

INSERT INTO delivery VALUES ('b', 6, 'north');
MERGE INTO stock s USING delivery d ON s.sku = d.sku WHEN MATCHED THEN UPDATE SET qty = d.qty;
-- error: line 1
SELECT count(*), sum(qty) FROM stock;
--> 3|72

ALTER TABLE delivery CONCATENATE;
SELECT count(*), sum(qty), count(DISTINCT input__file__name) FROM delivery;
--> 4|18|1

CREATE MATERIALIZED VIEW totals PARTITIONED ON (shop) AS SELECT sum(qty) AS qty, shop FROM delivery GROUP BY shop;
DELETE FROM delivery WHERE shop = 'east' OR qty = 6;
SELECT * FROM totals;
--> 11|north
--> 7|east
CREATE DATABASE other;
USE other;
ALTER MATERIALIZED VIEW default.totals REBUILD;
SELECT * FROM default.totals;
--> 5|north

-- A partition in the table's former format is converted as a whole.
USE default;
INSERT INTO stock VALUES ('e', 1, 'east');
ALTER TABLE stock SET FILEFORMAT AVRO;
UPDATE stock SET qty = 8 WHERE sku = 'd';
SELECT * FROM stock;
--> b|25|north
--> d|8|east
--> e|1|east
--> n|40|NULL
