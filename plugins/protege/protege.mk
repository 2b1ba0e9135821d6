.PHONY: jar protege-test protege-desktop-test

# The tests start the `ontodef` that is first on the PATH.
PROTEGE_MAVEN = PATH="$(abspath $(BIN)):$$PATH" mvn --batch-mode --no-transfer-progress --file plugins/protege/pom.xml
# $(call protege_with,PROGRAMS,COMMAND) runs the command, or says which program it lacks. In CI that is a failure.
protege_with = @for tool in $(1); do command -v $$tool >/dev/null || \
	{ echo "Skipped $@: $$tool is not installed."; test -z "$$CI"; exit; }; done; $(2)

jar: ## Build plugins/protege/target/ontodef-protege.jar
	$(PROTEGE_MAVEN) --quiet package -Dmaven.test.skip

protege-test: ## Check the Protégé plugin's code, and test it against the real server
	$(call protege_with,javac mvn,$(PROTEGE_MAVEN) spotless:check test spotbugs:check)

protege-desktop-test: ## Drive the built jar in a real Protégé, with no network (Linux)
	$(call protege_with,javac mvn xvfb-run unshare ip,\
	mvn --batch-mode --quiet --file plugins/protege/desktop/pom.xml && \
	$(PROTEGE_MAVEN) --quiet package -DskipTests && $(PROTEGE_MAVEN) surefire:test -Dtest=DesktopIT)
