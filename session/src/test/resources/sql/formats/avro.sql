CREATE TABLE trees PARTITIONED BY (p int) STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"tree","fields":[
  {"name":"Id","type":"int","doc":"counted from 1"},
  {"name":"kind","type":{"type":"enum","name":"kind","symbols":["OAK","ELM"]}},
  {"name":"price","type":["null",{"type":"fixed","name":"money","size":5,"logicalType":"decimal","precision":9,"scale":2}]}]}');

DESCRIBE trees;
-- contains: counted from 1

INSERT INTO trees PARTITION (p=1) VALUES (1, 'OAK', -1.25), (2, 'ELM', NULL);
-- differs: Hive fails at this
INSERT INTO trees PARTITION (p=1) VALUES (3, 'ASH', 1);
-- error: 'ASH' of kind does not fit
INSERT INTO trees PARTITION (p=1) VALUES (NULL, 'OAK', 1);
-- error: allows no NULL in id

-- Old files are read with the new schema: by name or alias, promoted, and with its defaults.
-- file: tree.avsc
--| {"type":"record","name":"tree","fields":[
--|   {"name":"tags","type":{"type":"array","items":"string"},"default":["old"]},
--|   {"name":"species","aliases":["kind"],"type":"string"},
--|   {"name":"id","type":"long"},
--|   {"name":"price","type":["null",{"type":"bytes","logicalType":"decimal","precision":9,"scale":1}]}]}
ALTER TABLE trees SET TBLPROPERTIES ('avro.schema.literal'='none', 'avro.schema.url'='${dir}/tree.avsc');
SELECT * FROM trees;
--> ["old"]|OAK|1|-1.3|1
--> ["old"]|ELM|2|NULL|1

CREATE TABLE broken STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{"type":');
-- error: holds no valid Avro schema
CREATE TABLE keyed (m map<int,int>) STORED AS AVRO;
-- error: Avro cannot hold the map<int,int> in column m
