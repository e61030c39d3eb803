CREATE TABLE out (member TEXT, tool TEXT, PRIMARY KEY (member, tool));
