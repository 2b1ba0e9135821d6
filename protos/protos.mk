.PHONY: stubs check-protos

stubs: ## Regenerate sdk/ontodef/v1 from protos/
	uv run --quiet --script protos/generate.py

check-protos: ## Lint the protos with buf, and fail if the stubs have drifted
	buf lint protos
	buf format --diff --exit-code protos
	uv run --quiet --script protos/generate.py --check
