<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Puts ROBOT on a class path, so that tests can read ontodef's templates with it. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>ontodef</groupId>
  <artifactId>robot-for-tests</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.obolibrary.robot</groupId>
      <artifactId>robot-command</artifactId>
      <version>1.9.8</version>
    </dependency>
  </dependencies>
</project>
