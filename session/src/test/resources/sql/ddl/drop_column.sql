-- modes: default

CREATE TABLE plain (a int, b int) STORED AS PARQUET;
INSERT INTO plain VALUES (1, 2);
ALTER TABLE plain DROP COLUMN a;
SELECT * FROM plain;
--> 2
ALTER TABLE plain DROP COLUMN a;
-- error: There is no column a

-- A column that was added in its place would read the dropped one's values.
CREATE TABLE positional (a int, b int) STORED AS ORC;
ALTER TABLE positional DROP COLUMN b;
-- error: The columns of an ORC table cannot be dropped
ALTER TABLE positional DROP COLUMN IF EXISTS c;
-- differs: Hive fails at this
