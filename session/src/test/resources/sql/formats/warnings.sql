-- file: header/a.csv
--| Stock report
--| SKU,Qty
--| a,1
CREATE EXTERNAL TABLE stock (sku string, qty int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/header';
SELECT sum(qty) FROM stock;
--> 1
-- warning: 'skip.header.line.count'='2'

-- file: values/a.csv
--| a, 7 
--| b,seven
--| c,
--| d,1e
ALTER TABLE stock SET LOCATION '${dir}/values';
SELECT sum(qty) FROM stock;
-- differs: Hive reads a number with spaces around it as NULL
--> 7
-- warning: 2 values could not be read and became NULL
-- warning: a.csv, line 2, column qty: 'seven' is no int

-- file: wide/a.csv
--| a,　１２
--| b,−2
ALTER TABLE stock SET LOCATION '${dir}/wide';
SELECT sum(qty) FROM stock;
--> 10

-- file: order/a.csv
--| Last,First
--| Lovelace,Ada
CREATE EXTERNAL TABLE people (first string, last string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${dir}/order' TBLPROPERTIES ('skip.header.line.count'='1');
SELECT first FROM people;
--> Lovelace
-- warning: the header has first as field 2, but it is column 1

-- file: shapes/a.csv
--| a,1
--| 
--| b
--| "c, d",4
ALTER TABLE stock SET LOCATION '${dir}/shapes';
SELECT count(qty) FROM stock;
--> 1
-- warning: 1 blank line was read as a row
-- warning: line 3: 'b' has 1 field for 2 columns, so there is no column qty
-- warning: OpenCSVSerde

-- file: encoding/a.csv
--| \311\334\320\313,1
ALTER TABLE stock SET LOCATION '${dir}/encoding';
SELECT count(sku) FROM stock;
--> 1
-- warning: serialization.encoding

-- file: tabs.txt
--| a\t1
--| b\t2
CREATE TABLE commas (sku string, qty int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '${dir}/tabs.txt' INTO TABLE commas;
-- error: FIELDS TERMINATED BY '\t'
SELECT count(*) FROM commas;
--> 0

CREATE TABLE records (sku string, qty int) STORED AS AVRO;
LOAD DATA LOCAL INPATH '${dir}/tabs.txt' INTO TABLE records;
-- error: STORED AS TEXTFILE

CREATE TABLE objects (sku string, qty int) STORED AS JSONFILE;
LOAD DATA LOCAL INPATH '${dir}/tabs.txt' INTO TABLE objects;
-- error: ROW FORMAT DELIMITED
