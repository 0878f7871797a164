SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=com.hadoop.compression.lzo.LzopCodec;
INSERT OVERWRITE DIRECTORY '${dir}/logs' SELECT 'packed';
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
