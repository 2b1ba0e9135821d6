<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="hook" point="org.protege.editor.core.application.EditorKitHook">
    <class value="org.ontodef.protege.host.OntodefHook"/>
    <editorKitId value="OWLEditorKit"/>
  </extension>

  <extension id="view" point="org.protege.editor.core.application.ViewComponent">
    <label value="Suggested definition"/>
    <class value="org.ontodef.protege.host.SuggestionView"/>
    <headerColor value="@org.protege.classcolor"/>
    <category value="@org.protege.classcategory"/>
  </extension>

  <extension id="preferences" point="org.protege.editor.core.application.preferencespanel">
    <label value="ontodef"/>
    <class value="org.ontodef.protege.host.OntodefPreferencesPanel"/>
  </extension>
</plugin>
