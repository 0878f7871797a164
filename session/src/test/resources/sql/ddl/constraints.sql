-- modes: default

CREATE TABLE parent (id int, PRIMARY KEY (id) DISABLE NOVALIDATE);
CREATE TABLE t (id int NOT NULL, qty int CONSTRAINT positive CHECK (qty > 0), note string DEFAULT 'none',
  FOREIGN KEY (id) REFERENCES parent (id) DISABLE);
INSERT INTO t (id, qty) VALUES (1, 2);
INSERT INTO t (qty) VALUES (2);
-- error: NOT NULL

ALTER TABLE t CHANGE qty amount int;
INSERT INTO t VALUES (2, 0, 'x');
-- error: CHECK (`amount` > 0)
ALTER TABLE t DROP CONSTRAINT positive;
-- differs: Hive fails at this
INSERT INTO t VALUES (2, 0, 'x');
SELECT * FROM t;
--> 1|2|none
--> 2|0|x

ALTER TABLE t DROP CONSTRAINT positive;
-- error: has no constraint
ALTER TABLE t ADD CONSTRAINT k UNIQUE (id);
-- error: Write DISABLE
ALTER TABLE t ADD CONSTRAINT k FOREIGN KEY (id) REFERENCES t (amount) DISABLE;
-- error: no primary or unique key
CREATE TABLE bad (a int CHECK (a + 1));
-- error: not boolean
CREATE TABLE bad (a date DEFAULT 1);
-- error: is of type int, not date
