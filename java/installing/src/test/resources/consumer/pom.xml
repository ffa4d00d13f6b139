<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <exec.executable>${java.home}/bin/java</exec.executable>
    <exec.args>--enable-native-access=ALL-UNNAMED -classpath %classpath Consumer</exec.args>
  </properties>

  <dependencies>
    <!-- ferrule itself must arrive through this one's POM. -->
    <dependency>
      <groupId>dev.ferrule</groupId>
      <artifactId>ferrule-jcuda</artifactId>
      <version>${ferrule}</version>
    </dependency>
    <dependency>
      <groupId>dev.ferrule</groupId>
      <artifactId>ferrule-systemds</artifactId>
      <version>${ferrule}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
    </plugins>
  </build>
</project>
