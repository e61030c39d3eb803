# `validate` gives a module to Deno's checker, without running it or writing into the project.
# needs: deno
--- flow.yaml
collections:
  dock/lifts:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}, tons: {type: number}}}
  dock/heavy:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {typescript: {module: heavy.ts}}
      transforms: [{name: weigh, source: dock/lifts, shuffle: any}]
--- heavy.ts
import { Document, IDerivation, SourceWeigh } from "flow/dock/heavy.ts";
export class Derivation extends IDerivation {
  weigh({ doc }: { doc: SourceWeigh }): Document[] {
    return [{ id: doc.id }];
  }
}
Deno.exit(3);
$ mkdir tmp; TMPDIR=$PWD/tmp flowsim validate --strict; find . -mindepth 1 | sort
0 errors, 0 warnings
./flow.yaml
./heavy.ts
./tmp
--- heavy.ts
import { Document, IDerivation, SourceWeigh } from "flow/dock/heavy.ts";
import { LIMIT } from "./limits.ts";
export class Derivation extends IDerivation {
  weigh({ doc }: { doc: SourceWeigh }): Document[] {
    const found = { id: doc.tons };
    return doc.ton > LIMIT ? [found] : [];
  }
  async reset() {}
}
--- limits.ts
export const LIMIT = 20;
$ flowsim validate
heavy.ts:2:23: error[module-error]: Cannot find module './limits.ts'.
    import { LIMIT } from "./limits.ts";
                          ^
  hint: Flow ships only the module, which can import `flow/dock/heavy.ts`, and packages by URL
heavy.ts:6:16: error[module-error]: Property 'ton' does not exist on type 'SourceWeigh'. Did you mean 'tons'?
        return doc.ton > LIMIT ? [found] : [];
                   ^
heavy.ts:6:31: error[module-error]: Type '{ id: number | undefined; }' is not assignable to type 'Document'.
        return doc.ton > LIMIT ? [found] : [];
                                  ^
  Types of property 'id' are incompatible.
  Type 'number | undefined' is not assignable to type 'string'.
  Type 'undefined' is not assignable to type 'string'.
heavy.ts:8:9: error[module-error]: This member must have an 'override' modifier because it overrides a member in the base class 'IDerivation'.
      async reset() {}
            ^
  hint: write `override` before it; Flow has asked for that since it moved to Deno 2
4 errors, 0 warnings
[1]
$ echo 'export const Other = 1;' > heavy.ts; flowsim validate
flow.yaml:9:15: error[module-error]: the module must export a class `Derivation` with a method for each transform
          using: {typescript: {module: heavy.ts}}
                  ^
  Module '"./module.ts"' has no exported member 'Derivation'.
1 error, 0 warnings
[1]
--- inline.yaml
collections:
  dock/heavy:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using:
        typescript:
          module: |
            import { IDerivation } from "flow/dock/heavy.ts";
            export class Derivation extends IDerivation {
              weigh(read: { doc: any }) { return read.doc.rows.map((row) => ({ id: row.id })); }
            }
      transforms: [{name: weigh, source: far/lifts, shuffle: any}]
$ flowsim validate --source inline.yaml --allow undefined-source
inline.yaml:7:9: note[module-unchecked]: the module of dock/heavy was not fully checked: 1 complaint may be only for want of a source's whole schema
            typescript:
            ^
  hint: define the source, with every field that the module reads
0 errors, 0 warnings
$ sed -i 's/row.id/row./' inline.yaml; flowsim validate --source inline.yaml --allow undefined-source
inline.yaml:11:89: error[module-error]: SyntaxError: Expected ident
                  weigh(read: { doc: any }) { return read.doc.rows.map((row) => ({ id: row. })); }
                                                                                            ^
1 error, 0 warnings
[1]
--- registry.py
"""Serves one module on loopback while the commands run, and counts the requests after each."""
import http.server, os, subprocess, sys, threading

class Handler(http.server.BaseHTTPRequestHandler):
    count = 0
    def do_GET(self):
        Handler.count += 1
        self.send_response(200)
        self.send_header("Content-Type", "application/typescript")
        self.end_headers()
        self.wfile.write(b"export const LIMIT: number = 20;")
    def log_message(self, *_): pass

server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
url = f"http://127.0.0.1:{server.server_port}/limits.ts"
with open("heavy.ts", "w") as module:
    module.write(f'import {{ LIMIT }} from "{url}";\n'
                 'export class Derivation { weigh() { return [{ id: LIMIT.length }]; } }\nDeno.exit(3);\n')
for command in sys.argv[1:]:
    subprocess.run(command, shell=True, env=os.environ | {"DENO_DIR": os.path.abspath("cache"), "URL": url})
    print(Handler.count, "requests", flush=True)
$ check='flowsim validate 2>&1 | grep -v "^    "'; python3 registry.py "$check" 'deno cache -q $URL' "$check"
heavy.ts:1:23: note[module-unchecked]: the module of dock/heavy was not fully checked: this import is in neither Deno's cache nor node_modules
  hint: fetch it once with `deno cache`
0 errors, 0 warnings
0 requests
1 requests
heavy.ts:2:57: error[module-error]: Property 'length' does not exist on type 'number'.
1 error, 0 warnings
1 requests
