-- The last column of an export may be joined with the delimiter on purpose.
INSERT OVERWRITE DIRECTORY '${dir}/out' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT 1, concat_ws(',', 'a', 'b') AS items;
-- warning: hold the field delimiter and were written as they are
CREATE EXTERNAL TABLE raw (line string) LOCATION '${dir}/out';
SELECT * FROM raw;
--> 1,a,b

-- Anything else would move other columns or rows.
INSERT OVERWRITE DIRECTORY '${dir}/refused' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT 'a,b', 1;
-- error: holds the delimiter ','
INSERT OVERWRITE DIRECTORY '${dir}/refused' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT 1, 'a,b\nc';
-- error: holds a line break

INSERT OVERWRITE DIRECTORY '${dir}/escaped' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '^' SELECT 1, 'a,b';
ALTER TABLE raw SET LOCATION '${dir}/escaped';
SELECT * FROM raw;
--> 1,a^,b
