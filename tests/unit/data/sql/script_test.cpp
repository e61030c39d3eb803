#include "base/text.hpp"
#include "data/sql/tokenizer.hpp"
#include "support.hpp"

namespace flowsim::sql {
namespace {

std::string pieces(const std::string& sql, Ending ending = Ending::Semicolon) {
  const auto script = cut(sql, ending);
  if (!script) return test::fault_of(script);
  std::vector<std::string> texts;
  for (const StatementText& statement : *script) texts.emplace_back(statement.text());
  return join(texts, "|");
}

TEST_CASE("a block is cut only where a statement ends") {
  CHECK(pieces("a; b;\n") == "a;|b;");
  CHECK(pieces(";; a;; -- x\n b;;") == "a;|b;");
  CHECK(pieces("a; -- x\n; b;") == "q.sql:2:1: sql-error");
  CHECK(pieces("/**/; b;") == "q.sql:1:5: sql-error");
  CHECK(pieces("a; -- x\n; b;", Ending::Any) == "a;|b;");
  CHECK(pieces("a ';''' \";\" `;` [;]; b;") == "a ';''' \";\" `;` [;];|b;");
  CHECK(pieces("-- it's;\na /* ; */ -- ;\n; b;") == "a /* ; */ -- ;\n;|b;");
  CHECK(pieces(" \n").empty());
  const std::string trigger =
      "CREATE TEMP TRIGGER t AFTER INSERT ON a BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; b; end;";
  CHECK(pieces(trigger + " c;") == trigger + "|c;");
}

TEST_CASE("only white space may follow the last semicolon") {
  CHECK(pieces("a;\nb") == "q.sql:2:2: missing-semicolon");
  CHECK(pieces("a; -- done") == "q.sql:1:4: missing-semicolon");
  CHECK(pieces("a; /* open") == "q.sql:1:4: missing-semicolon");
  CHECK(pieces("CREATE TRIGGER t BEGIN a;") == "q.sql:1:26: missing-semicolon");
  CHECK(pieces("a; b -- done", Ending::Any) == "a;|b");
  CHECK(pieces("a;\nb 'c;") == "q.sql:2:3: sql-error");
}

TEST_CASE("tokens are SQLite's") {
  std::vector<std::string> texts;
  for (const Token& token : tokenize("$a$b+$p::(x.y)->>x'0f'||1e-3-0x1e-.5,é ?2")) {
    texts.emplace_back(token.text);
  }
  CHECK(join(texts, " ") == "$a$b + $p::(x.y) ->> x'0f' || 1e-3 - 0x1e - .5 , é ?2");
  CHECK(tokenize(quote_name("a\"b")).at(0).unquoted() == "a\"b");
  CHECK(tokenize(quote_string("it's")).at(0).unquoted() == "it's");
}

}  // namespace
}  // namespace flowsim::sql
