# flowctl never reads this file.
tests:
  air/tests/passes-are-a-batch-join:
    - fuzz: {runs: 30}
    - verifyQuery:
        query: SELECT ticket, gate FROM "air/passes";
        equals: SELECT ticket, gate FROM "air/tickets" JOIN "air/flights" USING (flight);
