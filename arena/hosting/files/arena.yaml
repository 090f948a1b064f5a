# What every run of this arena agrees on. Remove a # to use its line.
@NAME@sandbox: native
# contact: you@example.org
# logo: logo.png
# style: arena.css
