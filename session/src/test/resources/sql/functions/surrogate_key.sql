-- The first write number is 1, and it lies above 40 bits of count.
SELECT surrogate_key();
-- differs: Hive fails at this
--> 1099511627776

SELECT surrogate_key(32, 8) FROM (SELECT explode(array(1, 2, 3))) three;
-- differs: Hive fails at this
--> 8589934592
--> 8589934593
--> 8589934594

SELECT surrogate_key(1, 1);
-- error: The write number 3 does not fit the 1 bits

SELECT surrogate_key(62, 1) FROM (SELECT explode(array(1, 2, 3, 4, 5))) five;
-- error: The count of this statement's rows does not fit the

CREATE TABLE t (id bigint DEFAULT surrogate_key(), name string);
INSERT INTO t (name) VALUES ('a'), ('a'), ('b');
INSERT INTO t VALUES (DEFAULT, 'c'), (DEFAULT, 'c');
-- differs: Hive fails at this
INSERT INTO t (name) SELECT name FROM t;
INSERT INTO t (name) SELECT 'd' FROM t UNION ALL SELECT 'd' FROM t;
INSERT INTO t (name) SELECT a.name FROM t a JOIN t b ON a.name = b.name WHERE a.name = 'a';

SELECT count(*), count(DISTINCT id), count(DISTINCT shiftright(id, 40)) FROM t;
--> 46|46|5

SELECT count(DISTINCT k) FROM (SELECT explode(array(surrogate_key(), surrogate_key())) AS k FROM t) keys;
--> 92

SELECT count(DISTINCT surrogate_key(20, 20)) FROM t;
--> 46

SELECT count(DISTINCT if(name = 'd', surrogate_key(), NULL)) FROM t;
--> 20

SELECT surrogate_key(10);
-- error: takes 0 or 2 arguments

SELECT surrogate_key(0, 10);
-- error: needs 1 to 62 bits as argument 1

SELECT surrogate_key(32, 32);
-- error: at most 63 bits

SELECT surrogate_key(id, 10) FROM t;
-- error: needs a constant
