# An installation has each part where it is looked for, and works away from the checkout.
$ DESTDIR=$PWD cmake --install "$(dirname "$(realpath "$(command -v flowsim)")")" --prefix /usr > /dev/null
$ find usr -type f | grep -v -e /flowsim- -e /docs/ -e /specs/ -e /fixtures/ -e /libsqlite3 | sort
usr/bin/flowsim
usr/share/bash-completion/completions/flowsim
usr/share/doc/flowsim/README.md
usr/share/fish/vendor_completions.d/flowsim.fish
usr/share/man/man1/flowsim.1
usr/share/zsh/site-functions/_flowsim
usr/share/zsh/vendor-completions/_flowsim
$ [ "$(env -u LD_LIBRARY_PATH usr/bin/flowsim --version)" = "$(env -u LD_LIBRARY_PATH flowsim --version)" ] && echo the same SQLite
the same SQLite
$ mkdir new; cd new; ../usr/bin/flowsim init > /dev/null && ../usr/bin/flowsim test | tail -1
3 passed, 0 failed
