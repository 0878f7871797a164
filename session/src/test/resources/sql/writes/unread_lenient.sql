-- What a lenient reader leaves out stops a rewrite too.
-- file: events/f
--| {"id":1,"at":1614834367.123456}
--| {"id":2,"at":1614834367.25}
--| {"id":3,"at":1614834367}
CREATE EXTERNAL TABLE events (id int, `at` timestamp) ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe' LOCATION '${dir}/events';
DELETE FROM events WHERE id = 3;
-- error: '1614834367.123456' does not fit timestamp exactly
DELETE FROM events WHERE id = 1;
SELECT * FROM events;
--> 2|2021-03-04 05:06:07.25
--> 3|2021-03-04 05:06:07

-- Objects that share a line are separate rows.
-- file: joined/f
--| {"id":1,"x":5}{"id":2}{"id":3,"y":1}
CREATE EXTERNAL TABLE joined (id int) STORED AS JSONFILE LOCATION '${dir}/joined';
DELETE FROM joined WHERE id = 1;
-- error: the key '"y"' is not declared
DELETE FROM joined WHERE id <> 2;
SELECT * FROM joined;
--> 2

-- A collector may add blocks to an open file, even if all that it has so far are whole.
CREATE EXTERNAL TABLE closed (id int) STORED AS AVRO LOCATION '${dir}/closed';
INSERT INTO closed VALUES (1), (2);
CREATE EXTERNAL TABLE flume (id int) STORED AS AVRO LOCATION '${dir}/flume';
INSERT INTO flume VALUES (3), (4);
dfs -cp ${dir}/closed/* ${dir}/flume/events.avro.tmp;
DELETE FROM flume WHERE id < 3;
-- error: may still be open for writing
ALTER TABLE flume CONCATENATE;
-- error: may still be open for writing
DELETE FROM flume WHERE id = 3;
SELECT * FROM flume;
--> 1
--> 2
--> 4

-- A fault counts once, although the statement reads its file several times.
-- file: ragged/f
--| 1,a
--| 2
CREATE EXTERNAL TABLE ragged (id int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${dir}/ragged';
UPDATE ragged SET s = 'b' WHERE s = 'a';
-- warning: 1 line has too few fields
