.PHONY: vsix vscode-test vscode-checks

VSCODE_PACKAGES := plugins/vscode/node_modules/.package-lock.json

$(VSCODE_PACKAGES): plugins/vscode/package-lock.json
	@command -v npm >/dev/null || { echo "Building the VS Code extension needs Node.js 20 or later."; exit 1; }
	cd plugins/vscode && npm ci --ignore-scripts

vsix: $(VSCODE_PACKAGES) ## Build plugins/vscode/ontodef.vsix
	cd plugins/vscode && npm run --silent package

vscode-test: ## Type-check, lint and test the VS Code extension
	@if command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; \
	then $(MAKE) --no-print-directory -f plugins/vscode/vscode.mk vscode-checks; \
	else echo "Skipped the VS Code extension's tests: they need Node.js 20 or later."; fi

vscode-checks: $(VSCODE_PACKAGES)
	cd plugins/vscode && npm run --silent check && npm test --silent
