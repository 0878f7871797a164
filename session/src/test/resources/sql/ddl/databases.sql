-- modes: default

CREATE DATABASE shop COMMENT 'the shop' WITH DBPROPERTIES ('b'='2');
CREATE DATABASE shop;
-- error: already exists
CREATE DATABASE IF NOT EXISTS shop;
ALTER DATABASE shop SET DBPROPERTIES ('a'='1');
ALTER DATABASE shop SET OWNER ROLE sales;
DESCRIBE DATABASE EXTENDED shop;
-- contains: file:${home}/warehouse/shop.db
-- contains: sales
-- contains: {a=1, b=2}
SHOW DATABASES LIKE 's%';
--> shop

CREATE TABLE shop.orders (id int);
INSERT INTO shop.orders VALUES (1);
ALTER DATABASE shop SET LOCATION '${dir}/elsewhere';
CREATE TABLE shop.later (id int);
SHOW CREATE TABLE shop.later;
-- contains: file:${dir}/elsewhere/later
SELECT id FROM `shop.orders`;
-- differs: Hive fails at this
--> 1

USE shop;
SHOW TABLES 'ord*|nothing';
--> orders
DROP DATABASE shop;
-- error: Add CASCADE
DROP DATABASE shop CASCADE;
SHOW DATABASES;
--> default
DROP DATABASE shop;
-- error: does not exist
DROP DATABASE IF EXISTS shop;
DROP DATABASE default;
-- error: cannot be dropped
