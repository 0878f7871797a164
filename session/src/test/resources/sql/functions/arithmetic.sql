CREATE TABLE t (y tinyint, i int, l bigint, f float, x double, d decimal(7,2), w decimal(38,10));
INSERT INTO t VALUES (127, 7, 9223372036854775807, 0.1, 2.5, 12.34, 1234567890123456789012345678.0123456789),
    (-128, -7, -3, -1.5, 0, -0.05, -1.5), (NULL, NULL, NULL, NULL, NULL, NULL, NULL);

SET skep.overflow=hive;
SELECT y + 1Y, y - 1Y, y * y, -y, i + l, i * 1000000000, i / 2, i % 3, i DIV 2, pmod(i, 3), pmod(i, -3), mod(l, 10),
    i % 0 FROM t;
--> -128|126|1|-127|-9223372036854775802|-1589934592|3.5|1|3|1|-2|7|NULL
--> -127|127|0|-128|-10|1589934592|-3.5|-1|-3|2|-1|-3|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
SET skep.overflow=error;

SELECT f + 1, f * f, f / 3, x + '1', i / x, i % x, pmod(x, 2), negative(x), positive(i), d * x FROM t;
--> 1.1|0.010000001|0.033333333830038704|3.5|2.8|2.0|0.5|-2.5|7|30.85
--> -0.5|2.25|-0.5|1.0|NULL|NULL|0.0|-0.0|-7|-0.0
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT d + 1, 1 - d, d * (1 - d) * (1 + d), d / 3, i / d, d % 5, pmod(d, 5), d / 0, -d FROM t;
--> 13.34|-11.34|-1866.740904|4.113333|0.56726094|2.34|2.34|NULL|-12.34
--> 0.95|1.05|-0.049875|-0.016667|140.00000000|-0.05|4.95|NULL|0.05
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SET skep.overflow=hive;
SELECT w + w, w - d, w * d, w * w, w / 7, d / w, w % d, l * d FROM t;
-- differs: Hive has NULL for a long product that fits
--> 2469135780246913578024691356.024691358|1234567890123456789012345665.672345679|15234567764123456776412345666.672346|NULL|176366841446208112716049382.5731922398|0.00000000000000000000000|11.4123456789|113816410934787933458.38
--> -3.000000000|-1.450000000|0.075000|2.250000|-0.2142857143|0.03333333333333333333333|0.0000000000|0.15
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
SET skep.overflow=error;

SELECT abs(y), abs(l), abs(x), abs(d), abs(w), abs('-1') FROM t;
--> 127|9223372036854775807|2.5|12.34|1234567890123456789012345678.0123456789|1.0
--> 128|3|0.0|0.05|1.5000000000|1.0
--> NULL|NULL|NULL|NULL|NULL|1.0

SELECT i & 3, i | 8L, y ^ 1Y, ~y, shiftleft(i, 30), shiftleft(l, 1), shiftright(i, 1), shiftrightunsigned(i, 1),
    shiftrightunsigned(l, 60) FROM t;
--> 3|15|126|-128|-1073741824|-2|3|3|7
--> 1|-7|-127|127|1073741824|-6|-4|2147483644|15
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT 5 DIV 0;
-- differs: Hive fails at this
--> NULL

SELECT true + 1;
-- error: needs a number as argument 1, not boolean

SELECT 1.5 & 1;
-- error: needs an integer
