CREATE TABLE n (k int, t tinyint, s smallint, i int, b bigint, f double, d decimal(38,0));
INSERT INTO n VALUES
  (1, 127, 32767, 2147483647, 9223372036854775807, 3e9, 99999999999999999999999999999999999999),
  (2, -128, -32768, -2147483648, -9223372036854775808, -2147483648.9, -99999999999999999999999999999999999999),
  (3, 1, 1, 1, 1, 1.5, 1),
  (4, NULL, NULL, NULL, NULL, NULL, NULL);

-- The error names the expression, the values and the cast that fixes it.
SELECT i * 1000 FROM n WHERE k = 1;
-- error: Overflow in i * 1000: 2147483647 * 1000 does not fit the type int
SELECT i * 1000 FROM n;
-- error: Write CAST(i AS bigint) * 1000.
SELECT CAST(i AS bigint) * 1000 FROM n WHERE k = 1;
--> 2147483647000
SELECT b + k FROM n;
-- error: Write CAST(b AS decimal(38,0)) + k.
SELECT CAST(b AS decimal(38,0)) + k FROM n WHERE k = 1;
--> 9223372036854775808

SELECT t + 1Y FROM n;
-- error: does not fit the type tinyint
SELECT s - 1S FROM n;
-- error: does not fit the type smallint
SELECT i + 1 FROM n;
-- error: Overflow in i + 1
SELECT 0 - i FROM n;
-- error: Overflow in 0 - i
SELECT b - 1 FROM n;
-- error: Overflow in b - 1
SELECT b * -1 FROM n;
-- error: -9223372036854775808 * -1 does not fit
SELECT 4294967296 * 4294967296;
-- error: does not fit the type bigint
SELECT -i FROM n;
-- error: Write negative(CAST(i AS bigint)).
SELECT abs(b) FROM n;
-- error: Overflow in abs(b)
SELECT b DIV -1 FROM n;
-- error: Write CAST(b AS decimal(38,0)) / -1.
SELECT round(i, -1) FROM n;
-- error: Write round(CAST(i AS bigint), -1).
SELECT floor(f * 1e10) FROM n;
-- error: does not fit the type bigint
SELECT INTERVAL '178956970' YEAR + INTERVAL '1' YEAR;
-- error: Overflow in

-- Results at the very ends of a type fit.
SELECT t + 0Y, t + 1, i * 1, b * 1, b - 0, i DIV -1, b % -1, abs(t), b DIV 0, round(i, 1) FROM n WHERE k <> 3;
-- differs: Hive fails at this
--> 127|128|2147483647|9223372036854775807|9223372036854775807|-2147483647|0|127|NULL|2147483647
--> -128|-127|-2147483648|-9223372036854775808|-9223372036854775808|2147483648|0|128|NULL|-2147483648
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
SELECT -65536 * 32768, -4294967296 * 2147483648, shiftleft(i, 1) FROM n WHERE k = 1;
--> -2147483648|-9223372036854775808|-2

-- Decimals overflow too. Dividing by zero is no overflow.
SELECT d + 1 FROM n;
-- error: Write CAST(d AS double) + 1.
SELECT d * d FROM n;
-- error: Overflow in d * d
SELECT d / 0.001 FROM n;
-- error: Overflow in d / 0.001
SELECT round(d, 2) FROM n;
-- error: Overflow in round(d, 2)
SELECT d / (k - 1), d % (k - 1) FROM n WHERE k = 1;
--> NULL|NULL

-- Casts
SELECT CAST(b AS int) FROM n WHERE k = 1;
-- error: Overflow in CAST(b AS int): 9223372036854775807 does not fit the type int
SELECT CAST(s AS tinyint) FROM n;
-- error: Write CAST(s AS bigint).
SELECT int(f) FROM n;
-- error: 3.0E9 does not fit the type int
SELECT CAST(CAST('NaN' AS double) AS bigint);
-- error: NaN does not fit
SELECT CAST(9223372036854775808D AS bigint);
-- error: AS decimal(38,0))
SELECT CAST(d AS bigint) FROM n;
-- error: Overflow in CAST(d AS bigint)
SELECT CAST(TIMESTAMP '2040-01-01 00:00:00' AS int);
-- error: 2208988800 does not fit the type int
SELECT space(b) FROM n;
-- error: Overflow in CAST(b AS int)
SELECT CAST(f AS int), CAST(-128.9 AS tinyint) FROM n WHERE k > 1;
--> -2147483648|-128
--> 1|-128
--> NULL|-128
SELECT CAST('3000000000' AS int), CAST(b AS decimal(5,0)), CAST(f AS decimal(5,0)) FROM n WHERE k = 1;
--> NULL|NULL|NULL

-- A comparison with a constant beyond the column's type is no overflow.
SELECT count(*) FROM n WHERE t < 1000 AND i < 3000000000 AND s <> 1e30 AND i NOT IN (5, 4294967297);
--> 3

-- A view follows the setting of the statement that reads it.
CREATE VIEW next_i AS SELECT k, i + 1 AS j, CAST(b AS int) AS low FROM n;
SET skep.overflow=hive;
CREATE VIEW next_b AS SELECT k, b + 1 AS c FROM n;
SELECT j, low FROM next_i WHERE k = 1;
--> -2147483648|-1
SELECT -i, abs(b), b DIV -1, d - 1, CAST(d AS int), CAST(s AS tinyint) FROM n WHERE k = 2;
--> -2147483648|-9223372036854775808|-9223372036854775808|NULL|NULL|0
SELECT int(f), floor(f * 1e10), round(i, -1), round(d, 2) FROM n WHERE k = 1;
-- differs: Hive prints invalid bytes for the decimal
--> 2147483647|9223372036854775807|-2147483646|NULL
SET skep.overflow=error;
SELECT c FROM next_b;
-- error: Overflow in b + 1
SET skep.overflow=wrap;
-- error: error or hive
