-- MERGE adds rows to an immutable table only while it is empty.
CREATE TABLE sealed (n int, s string) TBLPROPERTIES ('immutable' = 'true');
MERGE INTO sealed USING (SELECT 1 AS n) x ON sealed.n = x.n WHEN NOT MATCHED THEN INSERT VALUES (x.n, 'a');
MERGE INTO sealed USING (SELECT 2 AS n) x ON sealed.n = x.n WHEN NOT MATCHED THEN INSERT VALUES (x.n, 'b');
-- error: non-empty immutable table
MERGE INTO sealed USING (SELECT 1 AS n) x ON sealed.n = x.n WHEN MATCHED THEN UPDATE SET s = 'c';
SELECT * FROM sealed;
--> 1|c

CREATE TABLE days (n int) PARTITIONED BY (d int) TBLPROPERTIES ('immutable' = 'true');
MERGE INTO days USING (SELECT 1 AS n) x ON days.n = x.n WHEN NOT MATCHED THEN INSERT VALUES (x.n, 1);
MERGE INTO days USING (SELECT 2 AS n) x ON days.n = x.n WHEN NOT MATCHED THEN INSERT VALUES (x.n, 1);
-- error: ALTER TABLE default.days UNSET TBLPROPERTIES ('immutable')
ALTER TABLE default.days UNSET TBLPROPERTIES ('immutable');
MERGE INTO days USING (SELECT 3 AS n) x ON days.n = x.n WHEN NOT MATCHED THEN INSERT VALUES (x.n, 1);
SELECT * FROM days ORDER BY n;
--> 1|1
--> 3|1
