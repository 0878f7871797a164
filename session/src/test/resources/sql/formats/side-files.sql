SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=com.hadoop.compression.lzo.LzopCodec;
INSERT OVERWRITE DIRECTORY '${dir}/logs' SELECT 'packed';
-- differs: Hive fails at this
-- file: logs/000000_0.lzo.index
--| \000\000\000\000\000\000\000\046
-- file: logs/plain.txt
--| plain
-- file: logs/plain.txt.md5
--| 0123
-- file: logs/next.txt._COPYING_
--| half a li
-- file: logs/sums.md5
--| data
CREATE EXTERNAL TABLE logs (line string) LOCATION '${dir}/logs';
SELECT * FROM logs;
--> packed
--> plain
--> data
ANALYZE TABLE logs COMPUTE STATISTICS;
SELECT count(*) FROM logs;
--> 3

-- A load leaves side files behind, and a rewrite takes them away with the files that they describe.
RESET;
CREATE TABLE copied (line string) LOCATION '${dir}/copied';
LOAD DATA LOCAL INPATH '${dir}/logs' INTO TABLE copied;
LOAD DATA LOCAL INPATH '${dir}/logs' INTO TABLE copied;
SELECT count(*) FROM copied;
--> 6
-- file: copied/plain.txt.md5
--| 0123
-- file: copied/000000_0.lzo.index
--| \000\046
ALTER TABLE copied CONCATENATE;
SELECT line, count(*) FROM copied GROUP BY line;
--> packed|2
--> plain|2
--> data|2
