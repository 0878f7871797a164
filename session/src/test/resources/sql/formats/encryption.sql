-- Skep writes no encrypted files, and must not put plain ones in their place.
CREATE TABLE orc_secrets (id int, card string) STORED AS ORC TBLPROPERTIES ('orc.encrypt'='pii:card');
INSERT INTO orc_secrets VALUES (1, '4111');
-- error: orc.encrypt asks for encrypted files

CREATE TABLE parquet_secrets (id int, card string) STORED AS PARQUET TBLPROPERTIES ('parquet.encryption.column.keys'='pii:card');
INSERT INTO parquet_secrets VALUES (1, '4111');
-- error: parquet.encryption.column.keys asks for encrypted files
