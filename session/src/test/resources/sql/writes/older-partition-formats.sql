-- Rows that are added to a partition get that partition's format, also with dynamic values.
CREATE TABLE stock (id int, item string) PARTITIONED BY (site string, day int);
INSERT INTO stock PARTITION (site, day) VALUES (1, 'nut', 'a', 1), (2, 'bolt', 'a', NULL);
ALTER TABLE stock SET SERDEPROPERTIES ('field.delim'=',');
INSERT INTO stock PARTITION (site='a', day) VALUES (3, 'pin, long', 1), (4, 'nail', 2), (5, 'peg', NULL);
ALTER TABLE stock SET FILEFORMAT ORC;
INSERT INTO stock VALUES (6, 'hook', 'a', 1), (7, 'clip', 'a', 2), (8, 'tack', 'b', 1);
SELECT * FROM stock;
--> 1|nut|a|1
--> 2|bolt|a|NULL
--> 3|pin, long|a|1
--> 4|nail|a|2
--> 5|peg|a|NULL
--> 6|hook|a|1
--> 7|clip|a|2
--> 8|tack|b|1
SELECT count(*) FROM stock;
--> 8
DESCRIBE FORMATTED stock PARTITION (site='a', day=2);
-- contains: TextInputFormat
DESCRIBE FORMATTED stock PARTITION (site='b', day=1);
-- contains: OrcInputFormat

-- An overwrite converts the partition.
INSERT OVERWRITE TABLE stock PARTITION (site, day) SELECT * FROM stock WHERE day = 2;
DESCRIBE FORMATTED stock PARTITION (site='a', day=2);
-- contains: OrcInputFormat

-- A script runs only once. This one uses up its input.
-- file: inbox
--| 9\tpin\ta\t1
INSERT INTO stock PARTITION (site, day)
SELECT TRANSFORM(1) USING 'sh -c "cat >/dev/null; cat ${dir}/inbox; : >${dir}/inbox"' AS id, item, site, day;
SELECT * FROM stock WHERE id = 9;
--> 9|pin|a|1

-- Rows that go to partitions by chance each arrive once.
INSERT INTO stock PARTITION (site, day)
SELECT 100 + i, 'x', if(rand() < 0.5, 'a', 'c'), 1 FROM (SELECT posexplode(split(space(99), ' ')) AS (i, x)) n;
SELECT count(*), count(DISTINCT id) FROM stock WHERE id >= 100;
--> 100|100
